import { randomUUID } from "node:crypto";
import { XMLBuilder } from "fast-xml-parser";
import { ASSET_KINDS, type Asset } from "./archive.ts";
import { paginate } from "./dialog.ts";

/** East, north and up, in metres. */
export type Vector = readonly [number, number, number];
/** Red, green and blue, to 255. */
export type Colour = readonly [number, number, number];

export interface Box {
  readonly centre: Vector;
  readonly size: Vector;
  /** Radians by which its north end is raised. */
  readonly tilt?: number;
}

export interface Prim extends Box {
  readonly name: string;
  readonly colour: Colour;
  readonly description?: string;
  readonly hover?: string;
  readonly contents?: readonly Asset[];
  /** Where it goes when worn. `centre` is then its offset from there. */
  readonly attachPoint?: number;
}

const TRANSFER = 1 << 13;
const MODIFY = 1 << 14;
const COPY = 1 << 15;
const MOVE = 1 << 19;
export const FULL_PERMISSIONS = TRANSFER | MODIFY | COPY | MOVE;

const HOVER_BYTES = 254;
const BLANK_TEXTURE = "5748deccf629461c9a36a35a221fe21f";
const builder = new XMLBuilder();

export function toXml(document: object): string {
  return builder.build(document);
}

/** As a region archive holds an object. */
export function regionObjectXml(prim: Prim): string {
  return toXml({ SceneObjectGroup: { SceneObjectPart: partOf(prim), OtherParts: "" } });
}

/** As an inventory holds one. */
export function inventoryObjectXml(prim: Prim): string {
  return toXml({ SceneObjectGroup: { RootPart: { SceneObjectPart: partOf(prim) }, OtherParts: "" } });
}

function partOf({
  name,
  description = "",
  centre,
  size,
  tilt = 0,
  colour,
  hover = "",
  contents = [],
  attachPoint,
}: Prim): object {
  const box = { PCode: 9, ProfileCurve: 1, PathCurve: 16, PathScaleX: 100, PathScaleY: 100 };
  return {
    UUID: { UUID: randomUUID() },
    Name: name,
    Description: description,
    GroupPosition: vectorOf(centre),
    AttachedPos: attachPoint && vectorOf(centre),
    RotationOffset: { ...vectorOf([Math.sin(tilt / 2), 0, 0]), W: Math.cos(tilt / 2) },
    Color: { R: 255, G: 255, B: 255, A: 255 },
    Text: fitHover(hover),
    Shape: { ...box, TextureEntry: plainTexture(colour), LastAttachPoint: attachPoint },
    Scale: vectorOf(size),
    EveryoneMask: 0,
    GroupMask: 0,
    TaskInventory: contents.length > 0 ? { TaskInventoryItem: contents.map(itemOf) } : undefined,
  };
}

function itemOf({ id, name, kind }: Asset): object {
  const { type } = ASSET_KINDS[kind];
  return {
    AssetID: { UUID: id },
    ItemID: { UUID: randomUUID() },
    Name: name,
    // Without a description the item runs, but is lost at the simulator's next start.
    Description: "",
    Type: type,
    InvType: type,
    BasePermissions: FULL_PERMISSIONS,
    CurrentPermissions: FULL_PERMISSIONS,
    // Reading a script takes the right to modify it.
    NextPermissions: kind === "script" ? FULL_PERMISSIONS & ~MODIFY : FULL_PERMISSIONS,
    EveryonePermissions: 0,
    GroupPermissions: 0,
  };
}

function vectorOf([X, Y, Z]: Vector): object {
  return { X, Y, Z };
}

function fitHover(text: string): string {
  // XML cannot hold most control characters.
  const [first, ...rest] = paginate(text.replace(/(?!\n)[\p{Cc}\uFFFE\uFFFF]/gu, " "), HOVER_BYTES - 3);
  return rest.length > 0 ? `${first}…` : first!;
}

/** A texture entry: each field's value for every face, then a zero. Colours are stored inverted. */
function plainTexture(colour: Colour): string {
  const tint = Buffer.from([...colour, 255].map((channel) => 255 - channel)).toString("hex");
  const one = "0000803f";
  const [offset, rotation, flag] = ["0000", "0000", "00"];
  const fields = [BLANK_TEXTURE, tint, one, one, offset, offset, rotation, flag, flag, flag];
  return Buffer.from(`${fields.join("00")}00`, "hex").toString("base64");
}
