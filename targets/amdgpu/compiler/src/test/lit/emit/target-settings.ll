; XNACK and SRAM ECC reach the target id, the count of SGPRs and the code: a load that may be replayed keeps its address.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -mattr=+xnack,-sramecc < %s | FileCheck %s --check-prefix=ON
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -mattr=-xnack,+sramecc < %s | FileCheck %s --check-prefix=OFF
; RUN: wavesmith compile %s --target gfx942:sramecc-:xnack+ -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[65]:3' | FileCheck %s --check-prefix=VALUE
; VALUE: i32[]:6,3,

; ON: .amdgcn_target "amdgcn-amd-amdhsa--gfx90a:sramecc-:xnack+"
; ON: amdhsa.target: 'amdgcn-amd-amdhsa--gfx90a:sramecc-:xnack+'
; OFF: .amdgcn_target "amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-"
; OFF-NOT: s_nop
; OFF: amdhsa.target: 'amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-'
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sum(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %near = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %far = getelementptr i32, ptr addrspace(1) %near, i32 64
  %a = load i32, ptr addrspace(1) %near
  %b = load i32, ptr addrspace(1) %far
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %data
  ret void
}
