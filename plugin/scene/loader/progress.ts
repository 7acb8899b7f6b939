import * as Phaser from "phaser";

type Loader = Phaser.Loader.LoaderPlugin;

/** For each loader, the files of the maps that it has yet to finish. */
const unfinished = new WeakMap<Loader, Set<Phaser.Loader.File>>();

/**
 * Phaser counts a map as loaded before the files that it names are even known, so its progress would reach 1 and fall
 * back. Until the returned function is called, the map counts as unfinished and progress only rises.
 */
export function holdProgress(loader: Loader, mapFile: Phaser.Loader.File): () => void {
  const maps = unfinished.get(loader) ?? new Set();
  unfinished.set(loader, maps.add(mapFile));
  const report = (): void => {
    const fetched = [...maps].filter(({ state }) => state >= Phaser.Loader.FILE_LOADED).length;
    const waiting = loader.list.size + loader.inflight.size + fetched;
    loader.progress = Math.max(loader.progress, 1 - waiting / loader.totalToLoad);
    loader.emit("progress", loader.progress);
  };
  const restore = (): unknown => maps.size === 0 && Reflect.deleteProperty(loader, "updateProgress");
  loader.updateProgress = report;
  return () => {
    maps.delete(mapFile);
    if (!loader.isLoading()) return restore();
    report();
    return loader.once("complete", restore);
  };
}
