import { TriangleAlert } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement } from "react";
import { find } from "../../edits/blocks/locate";
import { currentDoc, selectBlocks } from "../../state/document";
import { revealBlock, revealNode } from "../../state/navigation";
import { selectNode } from "../../state/selection";
import { showShelf } from "../../state/view";
import { type Problem, useWarnings } from "../../state/warnings";

const MOST_LISTED = 100;

function goToProblem({ block, node }: Problem): void {
  if (node === undefined) return showShelf("assets");
  // A warning from inside another clip has no block here, and leads to its node.
  const isHere = block !== undefined && !!find(currentDoc(), block);
  if (isHere) selectBlocks([block]);
  else selectNode(node);
  if (isHere) revealBlock(block);
  else revealNode(node);
}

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
              key={`${problem.block} ${problem.node} ${problem.message}`}
              className="menu-item"
              onSelect={() => goToProblem(problem)}
            >
              <b>{problem.node ?? "Assets"}</b>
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
