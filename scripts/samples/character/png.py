"""PNG, with a compressor of its own because zlib's output differs from one build to another."""

import struct
import zlib
from itertools import groupby, pairwise

FILTER_UP = b"\2"
LONGEST_REPEAT = 257
END_OF_BLOCK = 256


def encode(pixels: list[list[bytes]]) -> bytes:
    """Takes rows of pixels, each three bytes of RGB, in at most 256 colours."""
    palette = sorted({pixel for row in pixels for pixel in row})
    numbers = {colour: number for number, colour in enumerate(palette)}
    rows = [bytes(numbers[pixel] for pixel in row) for row in pixels]
    filtered = b"".join(
        FILTER_UP + bytes((new - old) % 256 for old, new in zip(above, row, strict=True))
        for above, row in pairwise([bytes(len(rows[0])), *rows])
    )
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 3, 0, 0, 0)
    chunks = {
        b"IHDR": header,
        b"PLTE": b"".join(palette),
        b"IDAT": compress(filtered),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks.items())


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def compress(data: bytes) -> bytes:
    """One block in the fixed codes of RFC 1951, which shortens only runs of one byte."""
    codes = ["110"]
    for byte, run in groupby(data):
        codes.append(code(byte))
        left = len(list(run)) - 1
        while left >= 3:
            length = min(left, LONGEST_REPEAT)
            codes.append(repeat(length))
            left -= length
        codes.append(code(byte) * left)
    bits = "".join(codes) + code(END_OF_BLOCK)
    block = int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")
    return b"\x78\x01" + block + struct.pack(">I", zlib.adler32(data))


def code(symbol: int) -> str:
    if symbol < 144:
        return f"{symbol + 48:08b}"
    if symbol < 256:
        return f"{symbol + 256:09b}"
    return f"{symbol - 256:07b}" if symbol < 280 else f"{symbol - 88:08b}"


def repeat(length: int) -> str:
    """A length, its extra bits, and a distance of one."""
    excess = length - 3
    extra = max(excess.bit_length() - 3, 0)
    return code(257 + 4 * extra + (excess >> extra)) + f"{excess:08b}"[::-1][:extra] + "00000"
