; The tests run under Vulkan's validation layer, and one of its complaints would end them: here it also gives advice.
; REQUIRES: vulkan, vulkan-validation
; RUN: wavesmith compile %s --target vulkan -o %t.spv
; RUN: wavesmith-process run %t.spv --time --global 1 'i32[1]' | FileCheck %s --implicit-check-not=Validation
; RUN: env VK_LAYER_VALIDATE_BEST_PRACTICES=1 VK_LAYER_REPORT_FLAGS=error,perf \
; RUN:   not --crash wavesmith-process run %t.spv --global 1 'i32[1]' | FileCheck %s --check-prefix=STRICT
; CHECK: i32[]:7
; STRICT: Validation Performance Warning
target triple = "spirv64-unknown-unknown"

define spir_kernel void @seven(ptr addrspace(1) %out) {
  store i32 7, ptr addrspace(1) %out
  ret void
}
