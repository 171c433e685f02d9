import { randomUUID } from "node:crypto";
import { ASSET_KINDS, type Asset, archive, asset } from "./archive.ts";
import { HUD_NAME } from "./binding.ts";
import { FULL_PERMISSIONS, inventoryObjectXml, toXml } from "./prim.ts";

const HUD_BOTTOM = 37;

/** A button at the bottom of the screen, with the score above it. */
export function hudObject(contents: readonly Asset[]): Asset {
  const box = { centre: [0, 0, 0.1], size: [0.02, 0.16, 0.05] } as const;
  const prim = { ...box, name: HUD_NAME, colour: [74, 132, 178] as const, attachPoint: HUD_BOTTOM, contents };
  return asset("object", HUD_NAME, inventoryObjectXml(prim));
}

export function inventoryArchive(hud: Asset, contents: readonly Asset[]): Promise<Buffer> {
  const id = randomUUID();
  const { type } = ASSET_KINDS.object;
  const item = {
    Name: hud.name,
    ID: id,
    InvType: type,
    CreatorUUID: "00000000-0000-0000-0000-000000000000",
    Description: "",
    AssetType: type,
    AssetID: hud.id,
    BasePermissions: FULL_PERMISSIONS,
    CurrentPermissions: FULL_PERMISSIONS,
    NextPermissions: FULL_PERMISSIONS,
  };
  const entry = { name: `inventory/${hud.name}__${id}.xml`, content: Buffer.from(toXml({ InventoryItem: item })) };
  return archive(3, [hud, ...contents], [entry]);
}
