import { expect, test } from "vitest"
import { isPublicAddress } from "../../plugins/transport-http/src/network/addresses.ts"

const refused =
  `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.0.9 169.254.1.1 172.16.0.1 172.31.255.255 192.168.1.1
  192.0.0.8 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fd12::1 fec0::1 ff02::1
  ::ffff:10.0.0.1 ::ffff:7f00:1 ::a00:1 64:ff9b::a00:1 2002:a00:1:: 2001::1 not-an-address`.split(/\s+/)

const allowed = [
  "1.1.1.1",
  "93.184.215.14",
  "172.15.255.255",
  "172.32.0.1",
  "100.128.0.1",
  "2606:4700::1",
  "::ffff:1.1.1.1",
]

test("only public addresses are public", () => {
  expect(refused.filter(isPublicAddress)).toEqual([])
  expect(allowed.filter(isPublicAddress)).toEqual(allowed)
})
