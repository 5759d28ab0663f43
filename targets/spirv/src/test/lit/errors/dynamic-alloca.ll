; RUN: not llc -mtriple=spirv64 %s -o %t.spv 2>&1 | FileCheck %s

define void @sized(i32 %count) {
  ; CHECK: dynamic-alloca.ll:[[#@LINE+1]]:3: error: an alloca of a size that is not constant needs an extension of SPIR-V; give llc -spirv-ext=+SPV_INTEL_variable_length_array
  %array = alloca i32, i32 %count
  ret void
}
