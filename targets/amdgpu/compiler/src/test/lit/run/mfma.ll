; With A[i][k] = i and B[k][j] = j, two rounds over four k give C[i][j] = 8 i j. Lane 19 holds rows 4 to 7 of column 3.
; RUN: wavesmith compile %s --target gfx908  -o %t.hsaco && wavesmith run %t.hsaco --global 64 'f32[4]' i32:2 | FileCheck %s
; RUN: wavesmith compile %s --target gfx90a  -o %t.hsaco && wavesmith run %t.hsaco --global 64 'f32[4]' i32:2 | FileCheck %s
; RUN: wavesmith compile %s --target gfx942  -o %t.hsaco && wavesmith run %t.hsaco --global 64 'f32[4]' i32:2 | FileCheck %s
; RUN: wavesmith compile %s --target gfx950  -o %t.hsaco && wavesmith run %t.hsaco --global 64 'f32[4]' i32:2 | FileCheck %s

; CHECK: f32[]:96{{(.0)?}},120{{(.0)?}},144{{(.0)?}},168

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @product(ptr addrspace(1) %out, i32 %rounds) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %index = and i32 %lane, 15
  %factor = uitofp i32 %index to float
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %partial = phi <4 x float> [ zeroinitializer, %entry ], [ %sum, %loop ]
  %sum = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %factor, float %factor, <4 x float> %partial, i32 0, i32 0, i32 0)
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %done

done:
  %reports = icmp eq i32 %lane, 19
  br i1 %reports, label %report, label %end

report:
  store <4 x float> %sum, ptr addrspace(1) %out
  br label %end

end:
  ret void
}

declare <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float, float, <4 x float>, i32, i32, i32)
