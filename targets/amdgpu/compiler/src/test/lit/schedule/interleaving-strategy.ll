; iglp.opt deals the reads of LDS evenly among the products, and leaves nothing behind in the code.
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s --implicit-check-not=ds_read --implicit-check-not=v_mfma
; RUN: llc -mcpu=gfx942 -O0 %s -o - | FileCheck %s --check-prefix=PLAIN
; CHECK: ds_read
; CHECK: v_mfma
; CHECK: ds_read
; CHECK: v_mfma
; CHECK: ds_read
; CHECK: v_mfma
; PLAIN-COUNT-3: ds_read
; PLAIN-COUNT-3: v_mfma
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @dealt(ptr addrspace(3) %lds, ptr addrspace(1) %out, <4 x half> %b) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr <4 x half>, ptr addrspace(3) %lds, i32 %id
  %p0 = getelementptr <4 x half>, ptr addrspace(3) %row, i32 0
  %a0 = load volatile <4 x half>, ptr addrspace(3) %p0
  %p1 = getelementptr <4 x half>, ptr addrspace(3) %row, i32 513
  %a1 = load volatile <4 x half>, ptr addrspace(3) %p1
  %p2 = getelementptr <4 x half>, ptr addrspace(3) %row, i32 1026
  %a2 = load volatile <4 x half>, ptr addrspace(3) %p2
  call void @llvm.amdgcn.iglp.opt(i32 0)
  %c0 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %a0, <4 x half> %b, <16 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %c1 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %a1, <4 x half> %b, <16 x float> %c0, i32 0, i32 0, i32 0)
  %c2 = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %a2, <4 x half> %b, <16 x float> %c1, i32 0, i32 0, i32 0)
  store <16 x float> %c2, ptr addrspace(1) %out
  ret void
}
