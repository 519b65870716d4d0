// The line between the fake's process and the test that started it. Each end answers calls from the other.

type Message = { id: number } & ({ name: string; args: unknown[] } | { value: unknown } | { error: string });

interface Port {
  send?(message: Message, onSent: (error: Error | null) => void): unknown;
  on(event: "message", listener: (message: Message) => void): unknown;
}

export type Call = <Value>(name: string, ...args: unknown[]) => Promise<Value>;

export function connect(port: Port, answers: Record<string, (...args: never[]) => unknown>): Call {
  const waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  // The other end may have been killed, as some tests mean it to be.
  const send = (message: Message): unknown => port.send?.(message, () => {});
  port.on("message", (message) => {
    const { id } = message;
    if ("name" in message) {
      (async () => answers[message.name]!(...(message.args as never[])))().then(
        (value) => send({ id, value }),
        (error: Error) => send({ id, error: `${error.stack}` }),
      );
    } else if ("error" in message) waiting.get(id)!.reject(new Error(message.error));
    else waiting.get(id)!.resolve(message.value as never);
  });
  return (name, ...args) =>
    new Promise((resolve, reject) => {
      const id = waiting.size;
      waiting.set(id, { resolve, reject });
      send({ id, name, args });
    });
}
