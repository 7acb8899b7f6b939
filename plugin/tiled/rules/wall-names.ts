/** How surely a name says "walls". A weak one counts only on a map that marks no walls in any other way. */
export type NameStrength = "strong" | "weak";

const STRONG = /^(?:collisions?|collides?|colliders?|colliding|collidables?|impassable|unwalkable)$/;
const WEAK = /^(?:walls?|obstacles?|boundary|boundaries|barriers?|solids?|blocked|blocking|blockers?)$/;
/** With one of these, a name is about the lack of walls, or about what stops something else than a unit. */
const DENIALS = /^(?:no|non|not|un|without|off|false|disabled?|ignored?|cameras?)$/;
/** With one of these, a weak name is about what is drawn on or beside the walls: "Wall Shadows", "Floor and Walls". */
const SCENERY = /^(?:shadows?|deco|decors?|decorations?|details?|floors?|ground|background|bg|colou?rs?)$/;

/** What a class or a layer's name says of walls. Of "Group/Layer", the last part that says anything decides. */
export function strengthOf(name: string): NameStrength | undefined {
  let weak: boolean | undefined;
  for (const part of name.split("/").toReversed()) {
    const words = wordsOf(part);
    const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
    if (has(DENIALS)) break;
    if (has(STRONG)) return "strong";
    if (has(SCENERY)) weak ??= false;
    else if (has(WEAK)) weak ??= true;
  }
  return weak ? "weak" : undefined;
}

/** Words end at anything but a letter, and where the case changes: "ObjectsOnCollide", "NPCWalls". */
function wordsOf(name: string): string[] {
  const words = name.normalize("NFKC").match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? [];
  // A whole run of letters counts too, for a slip of the shift key: "COllision".
  return [...words, ...name.split(/\P{L}+/u)].map((word) => word.toLowerCase());
}
