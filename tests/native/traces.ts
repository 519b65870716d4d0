import { createPlayer, loadProject } from "@actionline/core";
import { checkTrace } from "../core/conformance/check-trace.mjs";
import { runNatively } from "./compare";

/** The scripts that `checkTrace` plays on a trace: one for each player that it creates. */
function scriptsOf(trace) {
  const scripts = [];
  function recording(project, options) {
    const { onEvent: _, ...plain } = options;
    const calls = [["player", plain], ["status"]];
    scripts.push({ file: JSON.stringify(trace.project), calls });
    const player = createPlayer(project, options);
    const record = (name) => (argument) => {
      calls.push([name, argument]);
      return player[name](argument);
    };
    return {
      duration: player.duration,
      ...Object.fromEntries(["seek", "step", "pose", "copies"].map((name) => [name, record(name)])),
    };
  }
  checkTrace({ loadProject, createPlayer: recording }, trace);
  return scripts;
}

/** A player that answers with what the C++ one saw. */
function replaying(seen, onEvent) {
  const fault = seen.find((each) => each.error);
  if (fault) throw new Error(fault.error);
  const [[, duration], ...rest] = seen;
  const fire = () => {
    while (rest[0]?.event !== undefined) onEvent(rest.shift());
  };
  const next = () => rest.shift();
  return { duration: duration ?? Infinity, seek: fire, step: fire, pose: next, copies: next };
}

/** Checks the C++ runtime with the traces' own checker. Returns what it finds wrong. */
export async function checkTracesNatively(traces) {
  const answers = await runNatively(traces.flatMap(scriptsOf));
  const PLAYERS = answers.length / traces.length;
  return traces.flatMap((trace, index) => {
    const own = answers.slice(index * PLAYERS, (index + 1) * PLAYERS);
    try {
      checkTrace({ loadProject: Object, createPlayer: (_, { onEvent }) => replaying(own.shift(), onEvent) }, trace);
      return [];
    } catch (error) {
      return `${trace.name}: ${error.message}`;
    }
  });
}
