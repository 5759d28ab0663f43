; RUN: not wavesmith compile %s --target vulkan -o %t.spv 2>&1 | FileCheck %s
target triple = "spirv64-unknown-unknown"

define spir_kernel void @mixed(ptr addrspace(3) %words, i32 %offset) {
  %byte = getelementptr i8, ptr addrspace(3) %words, i32 %offset
  store i8 1, ptr addrspace(3) %byte
; CHECK: narrow-beside-atomic.ll:[[#@LINE+1]]:3: error: Vulkan needs an atomic to be
  %old = atomicrmw add ptr addrspace(3) %words, i32 1 monotonic
  ret void
}
