import type { MouseEvent, ReactElement } from "react";

/** Each but the first is the word that its heading begins with. */
const SECTIONS = ["Pose", "Look", "Pin", "Signals"];

function scrollTo(event: MouseEvent, section: string): void {
  event.preventDefault();
  const scroller = event.currentTarget.closest(".inspector-content")!;
  if (section === SECTIONS[0]) scroller.scrollTo(0, 0);
  else
    [...scroller.querySelectorAll(".panel-title")]
      .find((title) => title.textContent.startsWith(section))
      ?.scrollIntoView();
}

/** A node has several times as many rows as the inspector can show. */
export const SectionLinks = (): ReactElement => (
  <nav className="inspector-sections" aria-label="Sections">
    {SECTIONS.map((section) => (
      <a key={section} href={`#${section}`} onClick={(event) => scrollTo(event, section)}>
        {section}
      </a>
    ))}
  </nav>
);
