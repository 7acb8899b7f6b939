import type { AgentOptions } from "phaser-pathfinder";

export interface Kind {
  name: string;
  color: string;
  about: string;
  moves: AgentOptions;
}

/** A unit's `terrain` table overrides the costs that the tiles carry in Tiled. */
export const KINDS = {
  wagon: {
    name: "Wagon",
    color: "#ffc531",
    about: "needs a way two tiles wide",
    moves: { tilesPerSecond: 0.4, size: 2, solid: true, terrain: { forest: Infinity, mountain: Infinity } },
  },
  rider: {
    name: "Rider",
    color: "#5c9dff",
    about: "loves roads",
    moves: {
      tilesPerSecond: 2,
      solid: true,
      givesWay: true,
      terrain: { road: 0.4, bridge: 0.4, forest: 4, mountain: Infinity },
    },
  },
  climber: {
    name: "Climber",
    color: "#ff8a2b",
    about: "is happiest on the heights",
    moves: {
      tilesPerSecond: 1.7,
      solid: true,
      givesWay: true,
      terrain: { road: 1, bridge: 1, forest: 1, mountain: 0.8, river: 2 },
    },
  },
  boat: {
    name: "Boat",
    color: "#d18aff",
    about: "sails under bridges",
    moves: { tilesPerSecond: 2.5, terrain: { river: 1, "*": Infinity } },
  },
  raider: {
    name: "Raider",
    color: "#ff4a3d",
    about: "pays the map's own costs",
    moves: { tilesPerSecond: 1.1 },
  },
} satisfies Record<string, Kind>;

export type KindKey = keyof typeof KINDS;
