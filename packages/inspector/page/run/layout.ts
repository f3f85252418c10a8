// Places a diagram's shapes. Each graph and fork is laid out by itself, and is one box to the graph around it.
import { Graph, layout } from "@dagrejs/dagre";
import type { Edge, Shape } from "../../src/api.ts";

export interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  shape: Shape;
  /** By their top left corners, inside this box. */
  children: (Box & Point)[];
  /** The start, which has no name, and the outcomes. */
  ends: (Size & Point & { name: string | undefined })[];
  arrows: { edge: Edge; points: Point[]; label: Point }[];
}

const LONGEST_NAME = 24;
/** In one graph or fork, not counting what is inside its subgraphs. */
const MOST_NODES = 500;
const MOST_EDGES = 600;
const ACROSS = 3;
const LOOP_REACH = 26;
const PADDING = 14;
const TITLE_HEIGHT = 26;

export function shorten(name: string): string {
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
}

/** Names are set in a monospaced font, so their length gives their width. */
function widthOf(name: string, fontSize: number): number {
  return shorten(name).length * fontSize * 0.62;
}

/** `isOpen` says which subgraphs show what is inside them. */
export function arrange(shape: Shape, isOpen: (subgraph: Shape) => boolean = () => true): Box {
  if (shape.children.length === 0 || (shape.kind === "graph" && shape.path !== "" && !isOpen(shape))) {
    const width = Math.max(128, widthOf(shape.name, 13) + 28, shape.children.length > 0 ? 160 : 0);
    return { shape, width, height: 46, children: [], ends: [], arrows: [] };
  }
  const boxes = shape.children.map((child) => arrange(child, isOpen));
  return boxes.length > MOST_NODES || shape.edges.length > MOST_EDGES ? inRows(shape, boxes) : layered(shape, boxes);
}

/** Without arrows, since routing this many would stall the page. */
function inRows(shape: Shape, boxes: readonly Box[]): Box {
  const cell = boxes.reduce((widest, { width }) => Math.max(widest, width), 0) + PADDING;
  let [y, bottom] = [0, TITLE_HEIGHT];
  const children = boxes.map((box, index) => {
    if (index % ACROSS === 0) y = bottom + PADDING;
    bottom = Math.max(bottom, y + box.height);
    return { ...box, x: PADDING + (index % ACROSS) * cell, y };
  });
  return { shape, width: PADDING + ACROSS * cell, height: bottom + PADDING, children, ends: [], arrows: [] };
}

function layered(shape: Shape, boxes: readonly Box[]): Box {
  const top = shape.path === "" ? 0 : TITLE_HEIGHT;
  const graph = new Graph({ multigraph: true }).setGraph({ nodesep: 20, edgesep: 18, ranksep: 34 });
  // dagre is given numbers, since it keeps its nodes in a plain object.
  const names = [
    ...new Set([...shape.children.map(({ name }) => name), ...shape.edges.flatMap(({ from, to }) => [from, to])]),
  ];
  const idOf = (name: string | undefined): string => `n${names.indexOf(name)}`;
  for (const [index, name] of names.entries()) {
    const end = name === undefined ? { width: 12, height: 12 } : { width: widthOf(name, 12) + 28, height: 26 };
    const { width, height } = boxes[index] ?? end;
    graph.setNode(idOf(name), { width, height });
  }
  for (const [index, { from, to, label }] of shape.edges.entries()) {
    // dagre leaves room to the right of a node for its loops, though it does not route them there.
    const width = (label ? widthOf(label, 11) + 8 : 0) + (from === to ? LOOP_REACH : 0);
    graph.setEdge(idOf(from), idOf(to), width > 0 ? { width, height: 14, labelpos: "c" } : {}, `e${index}`);
  }
  layout(graph);

  const inner = graph.graph() as Size;
  const width = Math.max(inner.width, top && widthOf(shape.name, 13) + 120) + 2 * PADDING;
  const shift = ({ x, y }: Point): Point => ({ x: x + (width - inner.width) / 2, y: y + top + PADDING });
  const corner = (name: string | undefined): Size & Point => {
    const { x, y, width, height } = graph.node(idOf(name)) as Size & Point;
    return { width, height, ...shift({ x: x - width / 2, y: y - height / 2 }) };
  };
  return {
    shape,
    width,
    height: inner.height + top + 2 * PADDING,
    children: boxes.map((box) => ({ ...box, ...corner(box.shape.name) })),
    ends: names.slice(boxes.length).map((name) => ({ name, ...corner(name) })),
    arrows: shape.edges.map((edge, index) => {
      if (edge.from === edge.to) {
        const inside = shape.edges.slice(0, index).filter(({ from, to }) => from === edge.from && to === from);
        return loopOf(edge, corner(edge.from), inside);
      }
      const placed = graph.edge(idOf(edge.from), idOf(edge.to), `e${index}`) as Point & { points: Point[] };
      return { edge, points: placed.points.map(shift), label: shift(placed) };
    }),
  };
}

/** Out of a node's right side and back into it, around the loops that are there already. */
function loopOf(edge: Edge, { x, y, width, height }: Size & Point, inside: readonly Edge[]): Box["arrows"][number] {
  const side = x + width;
  const far = side + inside.reduce((reach, { label }) => reach + widthOf(label, 11) + LOOP_REACH, LOOP_REACH);
  const middle = y + height / 2;
  const spread = Math.min(11 + 5 * inside.length, 20);
  const corners = [
    [side, -1],
    [far, -1],
    [far, 1],
    [side, 1],
  ] as const;
  const points = corners.map(([x, sign]) => ({ x, y: middle + sign * spread }));
  return { edge, points, label: { x: far + 4 + widthOf(edge.label, 11) / 2, y: middle } };
}

/** An SVG path along the points, with its corners rounded. */
export function curve(points: readonly Point[]): string {
  const parts = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || next === undefined) return `${index === 0 ? "M" : "L"}${x} ${y}`;
    return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return parts.join("");
}
