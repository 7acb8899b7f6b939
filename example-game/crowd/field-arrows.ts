import * as Phaser from "phaser";
import type { NavField, NavMap } from "phaser-pathfinder";

/** An arrow on each cell, pointing where a flow field leads from there. Hidden at first. */
export class FieldArrows extends Phaser.GameObjects.Graphics {
  private readonly nav: NavMap;
  private readonly field: NavField;
  private drawnVersion = -1;

  constructor(nav: NavMap, field: NavField) {
    super(nav.map.scene);
    this.nav = nav;
    this.field = field;
    this.scene.add.existing(this).setVisible(false);
  }

  /** Redraws if the map has changed. */
  refresh(): void {
    const { grid } = this.nav;
    if (!this.visible || this.drawnVersion === grid.version) return;
    this.drawnVersion = grid.version;
    this.clear().fillStyle(0x141b24, 0.55);
    for (let row = 0; row < grid.height; row++) {
      for (let col = 0; col < grid.width; col++) {
        const next = grid.costAt({ col, row }) < Infinity && this.field.next({ col, row });
        if (!next) continue;
        const { x, y } = this.nav.centerOf({ col, row });
        this.save()
          .translateCanvas(x, y)
          .rotateCanvas(Math.atan2(next.row - row, next.col - col));
        this.fillTriangle(16, 0, -10, 8, -10, -8).restore();
      }
    }
  }
}
