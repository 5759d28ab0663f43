; What overflows the VGPRs goes to the AGPRs, and only what overflows those to scratch memory.
; RUN: llc -mcpu=gfx908 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: wavesmith check %s --target gfx908 --kernel fits --global 2 'i32[1200]:1,2,3,4,5,6,7'
; RUN: wavesmith check %s --target gfx908 --kernel overflows --global 2 'i32[1200]:1,2,3,4,5,6,7'
; RUN: wavesmith check %s --target gfx90a --kernel fits --global 2 'i32[1200]:1,2,3,4,5,6,7'
; RUN: wavesmith check %s --target gfx942 --kernel overflows --global 2 'i32[1200]:1,2,3,4,5,6,7'

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: fits:
; CHECK:       v_accvgpr_write_b32
; CHECK:       v_accvgpr_read_b32
; CHECK:       .amdhsa_private_segment_fixed_size 0
define amdgpu_kernel void @fits(ptr addrspace(1) %data) "amdgpu-flat-work-group-size"="1,256" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr [320 x i32], ptr addrspace(1) %data, i32 %id
  %old = load volatile <320 x i32>, ptr addrspace(1) %row, align 16
  %new = add <320 x i32> %old, splat (i32 1)
  store volatile <320 x i32> %new, ptr addrspace(1) %row, align 16
  ret void
}

; CHECK-LABEL: overflows:
; CHECK:       .amdhsa_private_segment_fixed_size {{[1-9]}}
; CHECK:       .agpr_count: 2{{[0-9][0-9]}}
; CHECK:       .name: overflows
define amdgpu_kernel void @overflows(ptr addrspace(1) %data) "amdgpu-flat-work-group-size"="1,256" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr [576 x i32], ptr addrspace(1) %data, i32 %id
  %old = load volatile <576 x i32>, ptr addrspace(1) %row, align 16
  %new = add <576 x i32> %old, splat (i32 1)
  store volatile <576 x i32> %new, ptr addrspace(1) %row, align 16
  ret void
}
