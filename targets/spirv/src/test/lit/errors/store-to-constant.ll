; RUN: not llc -mtriple=spirv64 %s -o %t.spv 2>&1 | FileCheck %s

define void @write(ptr addrspace(2) %table) {
  ; CHECK: store-to-constant.ll:[[#@LINE+1]]:3: error: SPIR-V cannot write to UniformConstant memory
  store i32 1, ptr addrspace(2) %table
  ret void
}
