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
const PADDING = 14;
const TITLE_HEIGHT = 26;

export function shorten(name: string): string {
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
}

/** Names are set in a monospaced font, so their length gives their width. */
function widthOf(name: string, fontSize: number): number {
  return shorten(name).length * fontSize * 0.62;
}

export function arrange(shape: Shape): Box {
  if (shape.children.length === 0) {
    return {
      shape,
      width: Math.max(128, widthOf(shape.name, 13) + 28),
      height: 46,
      children: [],
      ends: [],
      arrows: [],
    };
  }
  const top = shape.path === "" ? 0 : TITLE_HEIGHT;
  const graph = new Graph({ multigraph: true }).setGraph({ nodesep: 20, edgesep: 18, ranksep: 34 });
  // dagre is given numbers, since it keeps its nodes in a plain object.
  const names = [
    ...new Set([...shape.children.map(({ name }) => name), ...shape.edges.flatMap(({ from, to }) => [from, to])]),
  ];
  const idOf = (name: string | undefined): string => `n${names.indexOf(name)}`;
  const boxes = shape.children.map(arrange);
  for (const [index, name] of names.entries()) {
    const end = name === undefined ? { width: 12, height: 12 } : { width: widthOf(name, 12) + 28, height: 26 };
    const { width, height } = boxes[index] ?? end;
    graph.setNode(idOf(name), { width, height });
  }
  for (const [index, { from, to, label }] of shape.edges.entries()) {
    const size = label ? { width: widthOf(label, 11) + 8, height: 14, labelpos: "c" } : {};
    graph.setEdge(idOf(from), idOf(to), size, `e${index}`);
  }
  layout(graph);

  const inner = graph.graph() as Size;
  const width = Math.max(inner.width, top && widthOf(shape.name, 13) + 96) + 2 * PADDING;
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
      const placed = graph.edge(idOf(edge.from), idOf(edge.to), `e${index}`) as Point & { points: Point[] };
      return { edge, points: placed.points.map(shift), label: shift(placed) };
    }),
  };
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
