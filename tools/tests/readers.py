"""Readers of what eddy-bake writes, made from the formats' descriptions and without libpng or OpenEXR.

Each takes a file's bytes, and returns its size and its numbers: x fastest, with a sample's channels together.
"""
import itertools
import struct
import zlib


def unpack(code, data):
    """All of `data`, as numbers of one `struct` type such as "<f"."""
    return list(struct.unpack(f"{code[0]}{len(data) // struct.calcsize(code)}{code[1]}", data))


def png(data):
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    chunks, at = {}, 8
    while at < len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        chunks[name] = chunks.get(name, b"") + data[at + 8:at + 8 + length]
        at += length + 12
    assert set(chunks) == {b"IHDR", b"IDAT", b"IEND"}, "a gamma or colour chunk would change the data"
    width, height, bits, colour = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    pixel = {0: 1, 2: 3, 6: 4}[colour] * bits // 8
    filtered, stride = zlib.decompress(chunks[b"IDAT"]), width * pixel + 1
    plain, above = b"", bytes(stride + pixel)
    for start in range(0, stride * height, stride):
        row = bytearray(pixel)
        for i, byte in enumerate(filtered[start + 1:start + stride]):
            left, up, corner = row[i], above[i + pixel], above[i]
            paeth = min((left, up, corner), key=lambda near: abs(left + up - corner - near))
            row.append((byte + (0, left, up, (left + up) // 2, paeth)[filtered[start]]) % 256)
        plain, above = plain + row[pixel:], row
    return (width, height), unpack(">B" if bits == 8 else ">H", plain)


def exr(data):
    assert data[:5] == b"\x76\x2f\x31\x01\x02"
    attributes, at = {}, 8
    while data[at]:
        name, kind, _ = data[at:].split(b"\0", 2)
        at += len(name) + len(kind) + 6
        length = unpack("<I", data[at - 4:at])[0]
        attributes[name] = data[at:at + length]
        at += length
    assert attributes[b"compression"] == b"\3", "ZIP, in blocks of 16 rows"
    entries = [attributes[b"channels"][i:i + 3] for i in range(0, len(attributes[b"channels"]) - 1, 18)]
    assert b"".join(entries).replace(b"\0\2", b"") in (b"Y", b"BGR", b"ABGR"), "float channels"
    width, height = (last + 1 for last in unpack("<i", attributes[b"dataWindow"])[2:])
    planes = []
    for offset in unpack("<Q", data[at + 1:at + 1 + 8 * ((height + 15) // 16)]):
        y, length = struct.unpack_from("<ii", data, offset)
        block = data[offset + 8:offset + 8 + length]
        if length < 4 * width * len(entries) * min(16, height - y):
            halves = bytes(itertools.accumulate(zlib.decompress(block), lambda a, b: (a + b - 128) % 256))
            block = bytearray(len(halves))
            block[0::2], block[1::2] = halves[:len(halves) // 2], halves[len(halves) // 2:]
        planes += unpack("<f", block)
    count = len(entries)
    return (width, height), [planes[(y * count + c) * width + x]
                             for y in range(height) for x in range(width) for c in reversed(range(count))]


def fga(data):
    """Its numbers start with the two corners."""
    *numbers, rest = data.split(b",")
    assert rest == b"" and all(line.count(b",") == 3 for line in data.split(b"\n"))
    return tuple(map(int, numbers[:3])), [unpack("<f", struct.pack("<f", float(x)))[0] for x in numbers[3:]]


def vf(data):
    size = struct.unpack_from("<3H", data, 4)
    assert len(data) == 10 + {b"VF_F": 4, b"VF_V": 12}[data[:4]] * size[0] * size[1] * size[2]
    return size, unpack("<f", data[10:])


def dds(data):
    """A flat texture has two sides."""
    assert data[:4] == b"DDS " and data[84:88] == b"DX10"
    length, flags, height, width, pitch, depth = unpack("<I", data[4:28])
    dxgi, dimension, _, textures = unpack("<I", data[128:144])
    code, channels = {2: ("<f", 4), 11: ("<H", 4), 16: ("<f", 2), 28: ("<B", 4), 35: ("<H", 2), 41: ("<f", 1),
                      49: ("<B", 2), 56: ("<H", 1), 61: ("<B", 1)}[dxgi]
    volume = {3: False, 4: True}[dimension]
    assert (length, textures, pitch) == (124, 1, width * channels * struct.calcsize(code))
    assert volume == bool(flags & 0x800000) == bool(unpack("<I", data[112:116])[0] & 0x200000)
    assert len(data) == 148 + pitch * height * (depth if volume else 1)
    return (width, height, depth)[:2 + volume], unpack(code, data[148:])
