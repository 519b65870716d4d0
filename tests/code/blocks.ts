export const sequence = (...children) => ({ type: "Sequence", children });
export const spawn = (...children) => ({ type: "Spawn", children });
export const turn = { type: "RotateBy", duration: 1, angle: 90 };
export const wait = { type: "DelayTime", duration: 0.5 };
export const forever = (child) => ({ type: "RepeatForever", child });
export const ping = { type: "CallFunc", event: "ping" };
