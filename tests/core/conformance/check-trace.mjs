function compareFields(trace, pose, wanted, where) {
  for (const [field, want] of Object.entries(wanted)) {
    const got = pose[field];
    const same = typeof want === "number" ? Math.abs(got - want) <= (trace.tolerance[field] ?? 1e-3) : got === want;
    if (!same) throw new Error(`${where}.${field} is ${got}, want ${want}`);
  }
}

function comparePoses(trace, player, sample, how) {
  const when = `${how}: at ${sample.time}`;
  for (const [id, wanted] of Object.entries(sample.nodes))
    compareFields(trace, player.pose(id), wanted, `${when} ${id}`);
  for (const [id, wanted] of Object.entries(sample.copies ?? {})) {
    const copies = player.copies(id);
    if (copies.length !== wanted.length)
      throw new Error(`${when} ${id} has ${copies.length} copies, want ${wanted.length}`);
    wanted.forEach(({ children = {}, ...fields }, i) => {
      compareFields(trace, copies[i], fields, `${when} copy ${i} of ${id}`);
      for (const child in children)
        compareFields(trace, copies[i].children[child], children[child], `${when} ${child} of copy ${i}`);
    });
  }
}

function scrub(createPlayer, trace, project) {
  const player = createPlayer(project, {
    ...trace.options,
    clip: "main",
    onEvent: ({ event }) => {
      throw new Error(`a seek fired "${event}"`);
    },
  });
  const length = trace.duration ?? Infinity;
  if (player.duration !== length && !(Math.abs(player.duration - length) < 1e-3)) {
    throw new Error(`duration is ${player.duration}, want ${length}`);
  }
  const shuffled = trace.samples
    .map((s, i) => [(i * 7919 + 5) % 13, s])
    .sort(([a], [b]) => a - b)
    .map(([, s]) => s);
  for (const sample of [...shuffled, ...trace.samples.toReversed()]) {
    player.seek(sample.time);
    comparePoses(trace, player, sample, "seek");
  }
}

function play(createPlayer, trace, project, frame) {
  const how = `steps of ${frame.toPrecision(3)} s`;
  const fired = [];
  const player = createPlayer(project, { ...trace.options, clip: "main", onEvent: (e) => fired.push({ ...e }) });
  let now = 0;
  for (const sample of trace.samples.toSorted((a, b) => a.time - b.time)) {
    const step = Math.max(frame, (sample.time - now) / 2000); // keeps very long traces quick
    for (; now + step < sample.time; now += step) player.step(step);
    player.step(sample.time - now);
    now = sample.time;
    comparePoses(trace, player, sample, how);
  }
  if (fired.length !== trace.events.length)
    throw new Error(`${how}: ${fired.length} events, want ${trace.events.length}`);
  trace.events.forEach((want, i) => {
    const got = fired[i];
    const sameData = !("data" in want) || JSON.stringify(got.data) === JSON.stringify(want.data);
    if (
      got.event === want.event &&
      got.target === want.target &&
      got.index === want.index &&
      sameData &&
      Math.abs(got.time - want.time) <= 1e-3
    )
      return;
    throw new Error(`${how}: event ${i} is ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
  });
}

/** Throws unless the runtime matches the trace: by shuffled seeks, then played at three frame rates. */
export function checkTrace({ loadProject, createPlayer }, trace) {
  const project = loadProject(trace.project);
  scrub(createPlayer, trace, project);
  for (const frame of [1 / 60, 1 / 7, Infinity]) play(createPlayer, trace, project, frame);
}
