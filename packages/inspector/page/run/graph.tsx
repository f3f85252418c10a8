import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Diagram, RunView } from "../../src/api.ts";
import { count } from "../format.ts";
import { Alert, Button } from "../parts.tsx";
import { link } from "../place.ts";
import { useResource } from "../requests.ts";
import { arrange, type Box, curve, type Point, shorten } from "./layout.ts";

/** A tall graph shrinks no further than this to fit, and then scrolls. */
const SMALLEST_SCALE = 0.7;

interface Marks {
  run: RunView;
  selected: string | undefined;
  visits: ReadonlyMap<string, number>;
  taken: ReadonlySet<string>;
}

export function Graph({ run, selected }: { run: RunView; selected: string | undefined }) {
  const { data, problem } = useResource<Diagram>("diagram", { run: run.runId }, { version: run.fingerprint });
  const root = useMemo(() => data?.root && arrange(data.root), [data]);
  const [fit, setFit] = useState(true);
  const marks = { run, selected, visits: new Map(run.progress.visits), taken: new Set(run.progress.taken) };

  const canvas = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const frame = canvas.current;
    const node = [...(frame?.querySelectorAll(".current") ?? [])].at(-1)?.getBoundingClientRect();
    if (!frame || !node) return;
    const { left, top, width, height } = frame.getBoundingClientRect();
    frame.scrollBy(node.left - left - (width - node.width) / 2, node.top - top - (height - node.height) / 2);
  }, [root, fit, run.at[0]]);

  return (
    <section class="panel graph" aria-label="Graph">
      <header>
        <h2>Graph</h2>
        {root && <Button onClick={() => setFit(!fit)}>{fit ? "Full size" : "Fit"}</Button>}
      </header>
      <Alert problem={problem} />
      {data && !root && (
        <p class="empty">
          This graph of {count(data.nodes, "node")} is too large to draw. Choose a step to see its node's contract.
        </p>
      )}
      {root && (
        <div class={fit ? "canvas fit" : "canvas"} ref={canvas}>
          <svg
            width={root.width}
            height={root.height}
            viewBox={`0 0 ${root.width} ${root.height}`}
            aria-label={run.graph}
            style={{ minHeight: `${root.height * SMALLEST_SCALE}px` }}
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
  const { path, name, kind } = box.shape;
  const { progress, status, runId } = marks.run;
  const visits = marks.visits.get(path) ?? 0;
  const badge = visits === 1 ? "✓" : `×${visits}`;
  const badgeWidth = 10 + 7 * badge.length;
  const isCluster = box.children.length > 0;
  const here = progress.current.includes(path) && (progress.waiting.includes(path) ? "waiting" : status);
  const classes = [
    isCluster ? "cluster" : "node",
    progress.entered.includes(path) && "visited",
    here && `current ${here}`,
  ];
  return (
    <g transform={`translate(${box.x} ${box.y})`}>
      <a
        href={link({ run: runId, node: path })}
        class={classes.filter(Boolean).join(" ")}
        aria-current={path === marks.selected}
        aria-label={`${path}, ${kind}, ${count(visits, "visit")}${here ? `, ${here}` : ""}`}
      >
        <title>{path}</title>
        <rect width={box.width} height={box.height} rx={isCluster ? 12 : 8} />
        <text class="name" x={12} y={20}>
          {shorten(name)}
          {isCluster && (
            <tspan class="kind" dx={8}>
              {kind}
            </tspan>
          )}
        </text>
        {!isCluster && (
          <text class="kind" x={12} y={36}>
            {here ? `${kind} · ${here}` : kind}
          </text>
        )}
        {visits > 0 && (
          <g class="visits" transform={`translate(${box.width + 5 - badgeWidth} -8)`}>
            <rect width={badgeWidth} height={17} rx={8.5} />
            <text x={badgeWidth / 2} y={12}>
              {badge}
            </text>
          </g>
        )}
      </a>
      <Contents box={box} marks={marks} />
    </g>
  );
}
