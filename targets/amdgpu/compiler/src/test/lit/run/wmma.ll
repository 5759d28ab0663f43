; With A[i][k] = i, B[k][j] = j and ones to start from, C[i][j] = 16 i j + 1. Lane 19 holds the odd rows of column 3.
; RUN: wavesmith compile %s --target gfx1100  -o %t.hsaco && wavesmith run %t.hsaco --global 32 'i32[8]' | FileCheck %s

; CHECK: i32[]:49,145,241,337,433,529,625,721{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @product(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %index = and i32 %lane, 15
  %narrow = uitofp i32 %index to half
  %first = insertelement <16 x half> poison, half %narrow, i32 0
  %factor = shufflevector <16 x half> %first, <16 x half> poison, <16 x i32> zeroinitializer
  %sum = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> %factor, <16 x half> %factor, <8 x float> splat (float 1.0))
  %reports = icmp eq i32 %lane, 19
  br i1 %reports, label %report, label %end

report:
  %whole = fptoui <8 x float> %sum to <8 x i32>
  store <8 x i32> %whole, ptr addrspace(1) %out
  br label %end

end:
  ret void
}

declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half>, <16 x half>, <8 x float>)
