; RUN: not llc -mtriple=spirv64 %s -o %t.spv 2>&1 | FileCheck %s

define void @through(ptr %function) {
  ; CHECK: indirect-call.ll:[[#@LINE+1]]:3: error: SPIR-V for OpenCL has no indirect calls
  call void %function()
  ret void
}
