import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Diagram, RunView, Shape } from "../../src/api.ts";
import { count } from "../format.ts";
import { Alert, Button } from "../parts.tsx";
import { link, type Place, usePlace } from "../place.ts";
import { nameOf, useResource } from "../requests.ts";
import { visible } from "../show/text.tsx";
import { arrange, type Box, curve, type Point, shorten } from "./layout.ts";

/** A graph shrinks no further than this to fit, so that its names can be read. Then it scrolls. */
const SMALLEST_SCALE = 0.8;

interface Marks {
  here: Place;
  /** The paths of the subgraphs that are unfolded. */
  open: readonly string[];
  visits: ReadonlyMap<string, number>;
  failures: ReadonlyMap<string, number>;
  states: ReadonlyMap<string, string>;
  verdicts: ReadonlyMap<string, string>;
  entered: ReadonlySet<string>;
  taken: ReadonlySet<string>;
}

function marksOf({ progress }: RunView, here: Place): Marks {
  return {
    here,
    open: here.open?.split("\n") ?? [],
    visits: new Map(progress.visits),
    failures: new Map(progress.failures),
    states: new Map(progress.states),
    verdicts: new Map(progress.verdicts),
    entered: new Set(progress.entered),
    taken: new Set(progress.taken),
  };
}

export function Graph({ run }: { run: RunView }) {
  const { data, problem } = useResource<Diagram>("diagram", nameOf(run), { version: run.fingerprint });
  const marks = marksOf(run, usePlace());
  const root = useMemo(
    () => data && arrange(data.root, ({ path }) => marks.open.includes(path)),
    [data, marks.here.open],
  );
  const [fit, setFit] = useState(true);

  const canvas = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const frame = canvas.current;
    const wanted = frame?.querySelectorAll(marks.here.node === undefined ? ".current" : "[aria-current='true'] .name");
    const node = [...(wanted ?? [])].at(-1)?.getBoundingClientRect();
    if (!frame || !node) return;
    const { left, top, width, height } = frame.getBoundingClientRect();
    frame.scrollBy(node.left - left - (width - node.width) / 2, node.top - top - (height - node.height) / 2);
  }, [root, fit, marks.here.node === undefined && run.at[0]]);

  return (
    <section class="panel graph" aria-label="Graph">
      <header>
        <h2>Graph</h2>
        {root && <Button onClick={() => setFit(!fit)}>{fit ? "Full size" : "Fit"}</Button>}
      </header>
      <Alert problem={problem} />
      {root && (
        <div class={fit ? "canvas fit" : "canvas"} ref={canvas}>
          <svg
            width={root.width}
            height={root.height}
            viewBox={`0 0 ${root.width} ${root.height}`}
            aria-label={run.graph}
            style={{ minWidth: `${root.width * SMALLEST_SCALE}px`, minHeight: `${root.height * SMALLEST_SCALE}px` }}
          >
            {["head", "head-taken"].map((id) => (
              <marker
                key={id}
                id={id}
                markerUnits="userSpaceOnUse"
                markerWidth="9"
                markerHeight="8"
                refX="8"
                refY="4"
                orient="auto"
              >
                <path d="M0 0L9 4L0 8z" />
              </marker>
            ))}
            <Contents box={root} marks={marks} />
          </svg>
        </div>
      )}
    </section>
  );
}

function Contents({ box, marks }: { box: Box; marks: Marks }) {
  const followed = box.arrows.map(({ edge }) => edge).filter(({ id }) => marks.taken.has(id));
  return (
    <>
      {box.arrows.map(({ edge, points, label }) => (
        <g key={edge.id} class={`edge ${followed.includes(edge) ? "taken" : ""} ${edge.onError ? "on-error" : ""}`}>
          <path d={curve(points)} />
          {edge.label && (
            <text x={label.x} y={label.y + 4}>
              {shorten(edge.label)}
            </text>
          )}
        </g>
      ))}
      {box.ends.map(({ name, x, y, width, height }) => {
        const reached = followed.some(({ from, to }) => (name === undefined ? from : to) === name);
        return (
          <g key={name} class={reached ? "end taken" : "end"} transform={`translate(${x} ${y})`}>
            <rect width={width} height={height} rx={height / 2} />
            <text x={width / 2} y={17}>
              {shorten(name ?? "")}
            </text>
          </g>
        );
      })}
      {box.children.map((child) => (
        <Node key={child.shape.path} box={child} marks={marks} />
      ))}
    </>
  );
}

function Node({ box, marks }: { box: Box & Point; marks: Marks }) {
  const { path, name, kind, note, children, flow: own = [] } = box.shape;
  const { here, open } = marks;
  const visits = marks.visits.get(path) ?? 0;
  const failures = marks.failures.get(path) ?? 0;
  const [state, verdict] = [marks.states.get(path), marks.verdicts.get(path)];
  const isFrame = box.children.length > 0;
  const isFolded = children.length > 0 && !isFrame;
  const flow = isFolded && children.some(hasFlow) ? [...own, "untrusted content inside"] : own;
  const classes = [
    children.length > 0 ? "cluster" : "node",
    marks.entered.has(path) && "visited",
    state && `current ${state}`,
    verdict,
  ];
  const facts = [
    kind,
    count(visits, "visit"),
    failures > 0 && `${failures} failed`,
    state,
    verdict,
    note,
    isFolded && "folded",
  ];
  const subtitle = [isFolded ? `⊞ ${count(children.length, "node")}` : kind, state ?? verdict ?? note];
  return (
    <g transform={`translate(${box.x} ${box.y})`}>
      <a
        href={link({ ...here, node: path, ...(isFolded && { open: [...open, path].join("\n") }) })}
        class={classes.filter(Boolean).join(" ")}
        aria-current={path === here.node}
        aria-label={[path, ...facts, ...flow].filter(Boolean).join(", ")}
      >
        <title>{[path, ...flow].join("\n")}</title>
        <rect width={box.width} height={box.height} rx={isFrame ? 12 : 8} />
        <text class="name" x={12} y={20}>
          {shorten(visible(name))}
          {isFrame && (
            <tspan class="kind" dx={8}>
              {[kind, verdict].filter(Boolean).join(" · ")}
            </tspan>
          )}
        </text>
        {!isFrame && (
          <text class="kind" x={12} y={36}>
            {shorten(visible(subtitle.filter(Boolean).join(" · ")))}
          </text>
        )}
        {flow.length > 0 && <Badge kind="visits flow" text={flowWord(flow)} right={76} top={box.height - 6} />}
        {visits > 0 && <Badge kind="visits" text={visits === 1 ? "✓" : `×${visits}`} right={box.width} top={-8} />}
        {failures > 0 && <Badge kind="visits failures" text={`✕ ${failures}`} right={box.width} top={box.height - 9} />}
      </a>
      {isFrame && kind === "graph" && (
        <a
          href={link({ ...here, open: open.filter((other) => other !== path).join("\n") || undefined })}
          class="fold"
          aria-label={`Fold ${path}`}
        >
          <rect x={box.width - 44} y={6} width={20} height={20} rx={5} />
          <text x={box.width - 34} y={20}>
            −
          </text>
        </a>
      )}
      <Contents box={box} marks={marks} />
    </g>
  );
}

function hasFlow({ flow = [], children }: Shape): boolean {
  return flow.length > 0 || children.some(hasFlow);
}

function flowWord(flow: readonly string[]): string {
  return ["cleared", "checked", "source"].find((word) => flow.some((mark) => mark.startsWith(word))) ?? "untrusted";
}

function Badge({ kind, text, right, top }: { kind: string; text: string; right: number; top: number }) {
  const width = 10 + 7 * text.length;
  return (
    <g class={kind} transform={`translate(${right + 5 - width} ${top})`}>
      <rect width={width} height={17} rx={8.5} />
      <text x={width / 2} y={12}>
        {text}
      </text>
    </g>
  );
}
