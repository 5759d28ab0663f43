; RUN: not llc -mtriple=spirv64 %s -o %t.spv 2>&1 | FileCheck %s

define void @sized(i32 %count) {
  ; CHECK: dynamic-alloca.ll:[[#@LINE+1]]:3: error: SPIR-V for OpenCL has no variables of a size that is not constant
  %array = alloca i32, i32 %count
  ret void
}
