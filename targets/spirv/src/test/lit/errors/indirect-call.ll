; RUN: not llc -mtriple=spirv64 %s -o %t.spv 2>&1 | FileCheck %s

define void @through(ptr %function) {
  ; CHECK: indirect-call.ll:[[#@LINE+1]]:3: error: an indirect call needs an extension of SPIR-V; give llc -spirv-ext=+SPV_INTEL_function_pointers
  call void %function()
  ret void
}
