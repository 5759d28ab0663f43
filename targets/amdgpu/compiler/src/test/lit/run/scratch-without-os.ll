; With no OS, the driver patches the scratch address into the code.
; Each work-item of several waves keeps its id in an array on the stack.
; REQUIRES: ld.lld-22
; DEFINE: %{gpu} =
; DEFINE: %{run} = sed -e 's/^  BARE//' -e '/^  PAL/d' %S/Inputs/foreign-launch.s > %t.s \
; DEFINE:   && sed -n -e 's/SCRATCH_RSRC_DWORD\(.\)/s4\1/' -e '/^entry:/,/s_endpgm/p' %t.entry.s >> %t.s \
; DEFINE:   && llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=%{gpu} -filetype=obj %t.s -o %t.o && ld.lld-22 -shared %t.o -o %t.hsaco \
; DEFINE:   && wavesmith run %t.hsaco --global 128 --local 128 'i32[128]' | FileCheck %s
; REDEFINE: %{gpu} = gfx900
; RUN: llc -mcpu=gfx900 %s -o %t.entry.s && %{run}
; RUN: llc-22 -mcpu=gfx900 %s -o %t.entry.s && %{run}
; REDEFINE: %{gpu} = gfx1030
; RUN: llc -mcpu=gfx1030 %s -o %t.entry.s && %{run}
; RUN: llc-22 -mcpu=gfx1030 %s -o %t.entry.s && %{run}

; CHECK: i32[]:0,1,2,3,{{.*}},63,64,65,{{.*}},126,127

target triple = "amdgcn--"

define amdgpu_kernel void @entry(ptr addrspace(1) %out) #0 {
  %array = alloca [64 x i32], addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = and i32 %id, 63
  %slot = getelementptr i32, ptr addrspace(5) %array, i32 %index
  store volatile i32 %id, ptr addrspace(5) %slot
  %kept = load volatile i32, ptr addrspace(5) %slot
  %element = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %kept, ptr addrspace(1) %element
  ret void
}

attributes #0 = {
  "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-dispatch-id" "amdgpu-no-lds-kernel-id"
  "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z"
}
