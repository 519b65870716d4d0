import { TriangleAlert } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement } from "react";
import { goToProblem } from "../../commands/inspect";
import { useWarnings } from "../../state/warnings";

const MOST_LISTED = 100;

export function Warnings(): ReactElement | null {
  const problems = useWarnings((warnings) => warnings.problems);
  if (!problems.length) return null;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button warning">
        <TriangleAlert size={13} />
        {problems.length} {problems.length === 1 ? "warning" : "warnings"}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu warning-list" side="top" align="end" sideOffset={6} collisionPadding={8}>
          {problems.slice(0, MOST_LISTED).map((problem) => (
            <DropdownMenu.Item
              key={`${problem.block} ${problem.node} ${problem.part?.machine} ${problem.message}`}
              className="menu-item"
              onSelect={() => goToProblem(problem)}
            >
              <b>{problem.part?.machine ?? problem.node ?? "Assets"}</b>
              <span>{problem.message}</span>
            </DropdownMenu.Item>
          ))}
          {problems.length > MOST_LISTED && (
            <DropdownMenu.Label className="menu-item quiet">
              and {problems.length - MOST_LISTED} more
            </DropdownMenu.Label>
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
