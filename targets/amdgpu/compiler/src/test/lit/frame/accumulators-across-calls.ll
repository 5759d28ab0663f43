; A callee keeps the AGPRs from a32 on, but on gfx908 it keeps none.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -verify-machineinstrs < %s | FileCheck %s --check-prefixes=CHECK,GFX908
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -verify-machineinstrs < %s | FileCheck %s --check-prefixes=CHECK,GFX90A

; CHECK-LABEL: clobbers:
; GFX908-NOT: buffer_store
; GFX90A: buffer_store_dword a40
; CHECK: s_setpc_b64
define void @clobbers() {
  call void asm sideeffect "v_accvgpr_write_b32 a40, 0", "~{a40}"()
  ret void
}

; CHECK-LABEL: keeps_sums:
; GFX908: v_mfma
; GFX908-COUNT-4: v_accvgpr_read_b32
; GFX908: s_swappc_b64
; GFX908-COUNT-4: v_accvgpr_write_b32
; GFX908: v_mfma
define amdgpu_kernel void @keeps_sums(ptr addrspace(1) %out, float %x) "amdgpu-flat-work-group-size"="64,64" {
  %first = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %x, float %x, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  call void @elsewhere()
  %second = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %x, float %x, <4 x float> %first, i32 0, i32 0, i32 0)
  store <4 x float> %second, ptr addrspace(1) %out
  ret void
}

declare void @elsewhere()
