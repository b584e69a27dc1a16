"""The CPU levels that a wheel has code for, and which of them this CPU can run.

It asks the CPU itself: under an emulator, `/proc/cpuinfo` describes the host.
"""

import ctypes

from pyvw_cli.core.native.opening import AddressFinder

AVX512_LEVEL = "icelake-client"  # also AMD's from Zen 4 on
# LLVM's CPU names, oldest first, for each kind of machine.
LEVELS = {"x86_64": ["x86-64-v3", AVX512_LEVEL], "aarch64": ["generic"], "arm64": ["generic"]}

# LLVM code that any x86-64 CPU can run.
PROBE = """
define void @pyvw_cpuid(i32 %leaf, ptr %out) {
  %words = call {i32, i32, i32, i32} asm sideeffect "cpuid",
      "={ax},={bx},={cx},={dx},{ax},{cx}"(i32 %leaf, i32 0)
  store {i32, i32, i32, i32} %words, ptr %out
  ret void
}
define i32 @pyvw_xgetbv() {
  %low = call i32 asm sideeffect "xgetbv", "={ax},{cx},~{dx}"(i32 0)
  ret i32 %low
}
"""

_EBX, _ECX = 1, 2
# What each level adds: the bits of CPUID's leaves and registers, and then of XCR0, which tells
# the registers that the system saves.
_NEEDS: dict[str, tuple[dict[tuple[int, int], tuple[int, ...]], tuple[int, ...]]] = {
    "x86-64-v3": (
        {
            # SSE3, SSSE3, FMA, CX16, SSE4.1, SSE4.2, MOVBE, POPCNT, XSAVE, OSXSAVE, AVX, F16C
            (1, _ECX): (0, 9, 12, 13, 19, 20, 22, 23, 26, 27, 28, 29),
            (7, _EBX): (3, 5, 8),  # BMI1, AVX2, BMI2
            (0x80000001, _ECX): (0, 5),  # LAHF, LZCNT
        },
        (1, 2),
    ),
    AVX512_LEVEL: (
        {
            (7, _EBX): (16, 17, 19, 21, 28, 30, 31),  # AVX-512 F, DQ, ADX, IFMA, CD, BW, VL
            (7, _ECX): (1, 6, 8, 11, 12, 14),  # VBMI, VBMI2, GFNI, VNNI, BITALG, VPOPCNTDQ
        },
        (5, 6, 7),
    ),
}


def x86_levels(probe: AddressFinder) -> list[str]:
    """Those that this CPU and system can run, oldest first."""
    words = (ctypes.c_uint32 * 4)()
    cpuid = ctypes.CFUNCTYPE(None, ctypes.c_uint32, ctypes.c_void_p)(probe("pyvw_cpuid"))
    xgetbv = ctypes.CFUNCTYPE(ctypes.c_uint32)(probe("pyvw_xgetbv"))
    usable: list[str] = []
    for level, (features, saved_registers) in _NEEDS.items():
        for (leaf, register), bits in features.items():
            cpuid(leaf, words)
            if not _has(words[register], bits):
                return usable
        if not _has(xgetbv(), saved_registers):  # an illegal instruction without OSXSAVE
            return usable
        usable.append(level)
    return usable


def _has(word: int, bits: tuple[int, ...]) -> bool:
    return all(word >> bit & 1 for bit in bits)
