; The word is 7 only if the first, third and fifth product are fused and the others are not, which one variant in 64 does.
; The check must find that variant, and must still catch a word that no variant gives.
; RUN: sed -e 's/fmuladd\(.*\) ; fused/fma\1/' -e 's/call float @llvm.fmuladd.*; apart/fsub float %%square, %%square/' %s > %t.mixed.ll
; RUN: wavesmith compile %t.mixed.ll --target gfx900 -o %t.mixed.hsaco
; RUN: wavesmith check %s --code %t.mixed.hsaco --global 1 f32:1.0001 'i32[2]' | FileCheck %s --check-prefix=FREE
; RUN: sed 's/i32 7, i32 0/i32 22, i32 0/' %t.mixed.ll > %t.far.ll
; RUN: wavesmith compile %t.far.ll --target gfx900 -o %t.far.hsaco
; RUN: not wavesmith check %s --code %t.far.hsaco --global 1 f32:1.0001 'i32[2]' | FileCheck %s --check-prefix=FAR
; RUN: sed 's/store i32 40/store i32 41/' %t.mixed.ll > %t.beside.ll
; RUN: wavesmith compile %t.beside.ll --target gfx900 -o %t.beside.hsaco
; RUN: not wavesmith check %s --code %t.beside.hsaco --global 1 f32:1.0001 'i32[2]' | FileCheck %s --check-prefix=BESIDE

; FREE: residues: passed: 2 words agree, 1 of them within what the IR leaves free
; FAR: residues: different: offset 0 of argument 2 holds 0x00000016 {{.*}} (1 of 2 words differ)
; BESIDE: residues: different: offset 4 of argument 2 holds 0x00000029 {{.*}} (1 of 2 words differ)

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @residues(float %x, ptr addrspace(1) %out) {
  %square = fmul float %x, %x
  %minus = fneg float %square
  %r0 = call float @llvm.fmuladd.f32(float %x, float %x, float %minus) ; fused
  %r1 = call float @llvm.fmuladd.f32(float %x, float %x, float %minus) ; apart
  %r2 = call float @llvm.fmuladd.f32(float %x, float %x, float %minus) ; fused
  %r3 = call float @llvm.fmuladd.f32(float %x, float %x, float %minus) ; apart
  %r4 = call float @llvm.fmuladd.f32(float %x, float %x, float %minus) ; fused
  %r5 = call float @llvm.fmuladd.f32(float %x, float %x, float %minus) ; apart
  %c0 = fcmp one float %r0, 0.0
  %c1 = fcmp oeq float %r1, 0.0
  %c2 = fcmp one float %r2, 0.0
  %c3 = fcmp oeq float %r3, 0.0
  %c4 = fcmp one float %r4, 0.0
  %c5 = fcmp oeq float %r5, 0.0
  %a1 = and i1 %c0, %c1
  %a2 = and i1 %a1, %c2
  %a3 = and i1 %a2, %c3
  %a4 = and i1 %a3, %c4
  %a5 = and i1 %a4, %c5
  %word = select i1 %a5, i32 7, i32 0
  store i32 %word, ptr addrspace(1) %out
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 40, ptr addrspace(1) %second
  ret void
}
