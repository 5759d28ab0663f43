; A sum moves up by one lane in each round of a loop, through the odd lanes, which are inactive, and across a call.
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' i32:2 | FileCheck %s
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' i32:2 | FileCheck %s
; RUN: wavesmith compile %s --target gfx1030 -O0 -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' i32:2 | FileCheck %s
; RUN: wavesmith compile %s --target gfx1200 -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' i32:2 | FileCheck %s

; Lane i gets x[i] + 2 x[i-1] + x[i-2], where the odd lanes count as 100.
; CHECK: i32[]:1,20,204,40,208,60,212,80{{$}}

target triple = "amdgcn-amd-amdhsa"

define internal void @elsewhere() noinline {
  call void asm sideeffect "v_mov_b32 v32, 0\0Av_mov_b32 v33, 0\0Av_mov_b32 v34, 0\0Av_mov_b32 v35, 0", "~{v[32:35]}"()
  ret void
}

define amdgpu_kernel void @scan(ptr addrspace(1) %data, i32 %rounds) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %value = load i32, ptr addrspace(1) %address
  %tenfold = mul i32 %value, 10
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %end, label %even

even:
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %value, i32 100)
  br label %loop

loop:
  %round = phi i32 [ 0, %even ], [ %next, %loop ]
  %partial = phi i32 [ %all, %even ], [ %sum, %loop ]
  call void @elsewhere()
  %below = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %partial, i32 273, i32 15, i32 15, i1 false)
  %sum = add i32 %partial, %below
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %done

done:
  %total = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %sum)
  br label %end

end:
  %result = phi i32 [ %tenfold, %entry ], [ %total, %done ]
  store i32 %result, ptr addrspace(1) %address
  ret void
}
