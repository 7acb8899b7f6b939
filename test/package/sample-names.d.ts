// Names that a sample in the docs may use without declaring them. A sample's own declarations hide these.
import type * as Package from "phaser-pathfinder";

declare global {
  const scene: Phaser.Scene;
  const map: Phaser.Tilemaps.Tilemap;
  const layer: Phaser.Tilemaps.TilemapLayer;
  const pointer: Phaser.Input.Pointer;
  const sprite: Phaser.GameObjects.Sprite;
  const target: Phaser.GameObjects.Sprite;
  const sprites: Phaser.GameObjects.Sprite[];

  const nav: Package.NavMap;
  const agent: Package.Agent;
  const hero: Package.Agent;
  const agents: Package.Agent[];

  const grid: Package.Grid;
  const finder: Package.Pathfinder;
  const cell: Package.Cell;
  const from: Package.Cell;
  const to: Package.Cell;
}
