import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto"

/** Encrypts records with AES-256-GCM. `place` is authenticated too, so a record that is moved to another row is void. */
export interface Sealer {
  readonly seal: (place: string, text: string) => Buffer
  /** Nothing if no key fits. `stale` says that the key which did is not the first. */
  readonly open: (place: string, sealed: Buffer) => { readonly text: string; readonly stale: boolean } | undefined
}

// A sealed record is the version byte, the nonce, the tag and the ciphertext.
const VERSION = 1
const NONCE_BYTES = 12
const TAG_BYTES = 16
const TAG_AT = 1 + NONCE_BYTES
const TEXT_AT = TAG_AT + TAG_BYTES

const derive = (secret: string): Buffer => Buffer.from(hkdfSync("sha256", secret, "", "mcpstore credentials", 32))

const decrypt = (key: Buffer, place: string, sealed: Buffer): string | undefined => {
  try {
    const decipher = createDecipheriv("aes-256-gcm", key, sealed.subarray(1, TAG_AT), { authTagLength: TAG_BYTES })
    decipher.setAAD(Buffer.from(place)).setAuthTag(sealed.subarray(TAG_AT, TEXT_AT))
    return Buffer.concat([decipher.update(sealed.subarray(TEXT_AT)), decipher.final()]).toString()
  } catch {
    return undefined
  }
}

/** Nothing if there is no key. */
export const makeSealer = (secrets: ReadonlyArray<string>): Sealer | undefined => {
  const keys = secrets.map(derive)
  const [first] = keys
  if (!first) return undefined
  return {
    seal: (place, text) => {
      const nonce = randomBytes(NONCE_BYTES)
      const cipher = createCipheriv("aes-256-gcm", first, nonce).setAAD(Buffer.from(place))
      const encrypted = Buffer.concat([cipher.update(text, "utf8"), cipher.final()])
      return Buffer.concat([Buffer.of(VERSION), nonce, cipher.getAuthTag(), encrypted])
    },
    open: (place, sealed) => {
      if (sealed[0] !== VERSION) return undefined
      for (const key of keys) {
        const text = decrypt(key, place, sealed)
        if (text !== undefined) return { text, stale: key !== first }
      }
      return undefined
    },
  }
}
