const KEPT = /^(RemoveSelf|Clip)$/;

/** A project in which only these leaves act. The others are disabled, and so keep their time and random numbers. */
export function onlyWith(project, actions) {
  const thinned = (action) => {
    if (action.children) return { ...action, children: action.children.map(thinned) };
    if (action.child) return { ...action, child: thinned(action.child) };
    return actions.includes(action) || KEPT.test(action.type) ? action : { ...action, disabled: true };
  };
  const clips = project.clips.map((clip) => ({
    ...clip,
    tracks: clip.tracks.map((track) => ({ ...track, action: thinned(track.action) })),
  }));
  return { ...project, clips };
}
