; Local memory ends at 128 KiB.
; RUN: not wavesmith compile %s --target bmg -o %t.bin 2>&1 | FileCheck %s
; CHECK: error: kernel 'k' needs 131076 bytes of local memory, but Xe2 has 131072

target triple = "spirv64-unknown-unknown"

@big = internal addrspace(3) global [32769 x i32] poison

define spir_kernel void @k() {
  store volatile i32 1, ptr addrspace(3) @big
  ret void
}
