; RUN: not wavesmith compile %s --target vulkan -o %t.spv 2>&1 | FileCheck %s
target triple = "spirv64-unknown-unknown"

define spir_kernel void @either(i1 %which, ptr addrspace(1) %global, ptr addrspace(3) %local) {
  %a = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %b = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  %chosen = select i1 %which, ptr addrspace(4) %a, ptr addrspace(4) %b
; CHECK: generic-pointer.ll:[[#@LINE+1]]:3: error: Vulkan has no generic pointers
  store i32 1, ptr addrspace(4) %chosen
  ret void
}
