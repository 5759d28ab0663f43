; An operation that the GPU lacks is an error that names those that have it, and never an instruction that it cannot run.
; RUN: sed 's/^;DPP//' %s | not llc -mcpu=gfx908 2>&1 | FileCheck %s --check-prefix=PATTERN
; RUN: sed 's/^;ADD//' %s | not llc -mcpu=gfx908 2>&1 | FileCheck %s --check-prefix=OLD
; RUN: sed 's/^;GDS//' %s | not llc -mcpu=gfx942 2>&1 | FileCheck %s --check-prefix=SHARE
; RUN: sed 's/^;MFMA//' %s | not llc -mcpu=gfx908 2>&1 | FileCheck %s --check-prefix=MATRIX

; PATTERN: needs the DPP control 0x161, which gfx908 lacks; these have it: gfx1010,
; OLD: needs a float atomic that gives the old value, which gfx908 lacks; these have it: gfx90a,
; SHARE: needs GDS, which gfx942 lacks; these have it: gfx600,
; MATRIX: which gfx908 lacks; these have it: gfx90a, gfx942, gfx950

target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(1) %out, i32 %x, <4 x i32> inreg %buffer, <4 x i16> %factor) {
;DPP  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 353, i32 15, i32 15, i1 false)
;DPP  store i32 %moved, ptr addrspace(1) %out
;ADD  %old = call float @llvm.amdgcn.raw.buffer.atomic.fadd.f32(float 1.0, <4 x i32> %buffer, i32 0, i32 0, i32 0)
;ADD  store float %old, ptr addrspace(1) %out
;GDS  %count = call i32 @llvm.amdgcn.ds.consume.p2(ptr addrspace(2) null, i1 false)
;MFMA %sum = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x4bf16.1k(<4 x i16> %factor, <4 x i16> %factor, <32 x float> zeroinitializer, i32 0, i32 0, i32 0)
;MFMA store <32 x float> %sum, ptr addrspace(1) %out
  ret void
}
