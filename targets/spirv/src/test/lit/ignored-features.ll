; RUN: wavesmith compile %s --target vulkan --features +bogus -o %t.spv 2>&1 | FileCheck %s
; CHECK: warning: SPIR-V has no features, so '+bogus' is ignored
target triple = "spirv64-unknown-unknown"
define spir_kernel void @k() {
  ret void
}
