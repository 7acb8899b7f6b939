// Each contender's `setUp(map, diagonals)` returns { find(from, to), cells(answer) }. Only `find` is timed.
// `cells` gives [col, row] for the turns or the cells of a route, and nothing when there is none.
import EasyStar from "easystarjs";
import javascriptAstar from "javascript-astar";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import createGraph from "ngraph.graph";
import ngraphPath from "ngraph.path";
import PF from "pathfinding";
import { Grid, Pathfinder } from "phaser-pathfinder/core";

export const rowsOf = ({ width, height, costs }, value) =>
  Array.from({ length: height }, (_, row) => Array.from(costs.subarray(row * width, (row + 1) * width), value));
const zeroForWall = (cost) => (cost === Infinity ? 0 : cost);
export const oneForWall = (cost) => (cost === Infinity ? 1 : 0);

export function finderFor({ width, height, costs }, diagonals) {
  return new Pathfinder(new Grid({ width, height, costs }), { diagonal: diagonals ? "no-corner-cutting" : "never" });
}

/** It reads `cells` as most peers give them, but `corners` where l1-path-finder runs, which gives only those. */
function ours(name, isPrepared) {
  return {
    name,
    isOurs: true,
    setUp(map, diagonals) {
      const finder = finderFor(map, diagonals);
      if (isPrepared) finder.prepare();
      else finder.findPath(map.queries[0].from, map.queries[0].from);
      const part = map.isWeighted || diagonals ? "cells" : "corners";
      return {
        find: (from, to) => finder.findPath(from, to)[part],
        cells: (answer) => answer.map(({ col, row }) => [col, row]),
      };
    },
  };
}

const easystar = {
  name: "easystarjs",
  setUp(map, diagonals) {
    const star = new EasyStar.js();
    const costs = [...new Set(map.costs)].filter(Number.isFinite);
    star.setGrid(rowsOf(map, zeroForWall));
    star.setAcceptableTiles(costs);
    for (const cost of costs) star.setTileCost(cost, cost);
    star.enableSync();
    star.disableCornerCutting();
    if (diagonals) star.enableDiagonals();
    return {
      find(from, to) {
        let answer;
        star.findPath(from.col, from.row, to.col, to.row, (path) => (answer = path));
        star.calculate();
        return answer;
      },
      cells: (answer) => (answer ?? []).map(({ x, y }) => [x, y]),
    };
  },
};

const astar = {
  name: "javascript-astar",
  setUp(map, diagonals) {
    const { astar: library, Graph } = javascriptAstar;
    const graph = new Graph(rowsOf(map, zeroForWall), { diagonal: diagonals });
    const options = { heuristic: diagonals ? library.heuristics.diagonal : library.heuristics.manhattan };
    return {
      find(from, to) {
        const start = graph.grid[from.row][from.col];
        const path = library.search(graph, start, graph.grid[to.row][to.col], options);
        // It forgets to, which would spoil later searches.
        graph.markDirty(start);
        return { start, path };
      },
      cells: ({ start, path }) => (path.length > 0 ? [start, ...path].map(({ x, y }) => [y, x]) : []),
    };
  },
};

/** Its searches spoil the grid, so its manual has each one work on a copy. `freeCopy` makes that copy off the clock. */
function pathFindingJs(name, Finder, freeCopy = false) {
  return {
    name,
    isAside: freeCopy,
    suits: (map) => !map.isWeighted,
    setUp(map, diagonals) {
      const grid = new PF.Grid(rowsOf(map, oneForWall));
      const finder = new Finder({
        diagonalMovement: diagonals ? PF.DiagonalMovement.OnlyWhenNoObstacles : PF.DiagonalMovement.Never,
        heuristic: diagonals ? PF.Heuristic.octile : PF.Heuristic.manhattan,
      });
      let copy;
      return {
        beforeEach: freeCopy ? () => (copy = grid.clone()) : undefined,
        find: (from, to) => finder.findPath(from.col, from.row, to.col, to.row, copy ?? grid.clone()),
        cells: (answer) => answer,
      };
    },
  };
}

const l1 = {
  name: "l1-path-finder",
  suits: (map, diagonals) => !map.isWeighted && !diagonals,
  setUp(map) {
    const planner = createPlanner(ndarray(Uint8Array.from(map.costs, oneForWall), [map.height, map.width]));
    return {
      find(from, to) {
        const path = [];
        return planner.search(from.row, from.col, to.row, to.col, path) < Infinity ? path : [];
      },
      cells: (path) => Array.from({ length: path.length / 2 }, (_, index) => [path[2 * index + 1], path[2 * index]]),
    };
  },
};

const ngraph = {
  name: "ngraph.path NBA*",
  setUp({ width, costs, isWeighted }, diagonals) {
    const graph = createGraph();
    const isOpen = (col, row) => col >= 0 && col < width && costs[row * width + col] < Infinity;
    const steps = [
      [1, 0],
      [0, 1],
      ...(diagonals
        ? [
            [1, 1],
            [-1, 1],
          ]
        : []),
    ];
    costs.forEach((cost, id) => cost < Infinity && graph.addNode(id, { col: id % width, row: Math.floor(id / width) }));
    graph.forEachNode(({ id, data: { col, row } }) => {
      for (const [dx, dy] of steps) {
        if (!isOpen(col + dx, row + dy) || !isOpen(col + dx, row) || !isOpen(col, row + dy)) continue;
        const [other, length] = [id + dx + dy * width, Math.hypot(dx, dy)];
        graph.addLink(id, other, length * costs[other]);
        if (isWeighted) graph.addLink(other, id, length * costs[id]);
      }
    });
    const finder = ngraphPath.nba(graph, {
      oriented: isWeighted,
      distance: (_from, _to, link) => link.data,
      heuristic(a, b) {
        const [dx, dy] = [Math.abs(a.data.col - b.data.col), Math.abs(a.data.row - b.data.row)];
        return dx + dy - (diagonals ? (2 - Math.SQRT2) * Math.min(dx, dy) : 0);
      },
    });
    return {
      find: (from, to) => finder.find(from.row * width + from.col, to.row * width + to.col),
      cells: (nodes) => nodes.map(({ data }) => [data.col, data.row]).toReversed(),
    };
  },
};

export const CONTENDERS = [
  ours("phaser-pathfinder, prepared", true),
  ours("phaser-pathfinder, unprepared", false),
  easystar,
  astar,
  l1,
  pathFindingJs("PathFinding.js A*", PF.AStarFinder),
  pathFindingJs("PathFinding.js JPS", PF.JumpPointFinder),
  pathFindingJs("PathFinding.js JPS, its copy not timed", PF.JumpPointFinder, true),
  ngraph,
];
