; A running sum over the even lanes passes through the odd ones, which wait elsewhere and keep their own values.
; RUN: wavesmith compile %s --target gfx900  -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1030 -O0 -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100  -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1200  -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' | FileCheck %s

; CHECK: i32[]:1,20,4,40,9,60,16,80{{$}}

target triple = "amdgcn-amd-amdhsa"

define internal i32 @running_sum(i32 %value) noinline convergent {
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %value, i32 0)
  %by1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %all, i32 273, i32 15, i32 15, i1 false)
  %of2 = add i32 %all, %by1
  %by2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %of2, i32 274, i32 15, i32 15, i1 false)
  %of4 = add i32 %of2, %by2
  %by4 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %of4, i32 276, i32 15, i32 15, i1 false)
  %of8 = add i32 %of4, %by4
  %sum = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %of8)
  ret i32 %sum
}

define amdgpu_kernel void @scan(ptr addrspace(1) %data) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %value = load i32, ptr addrspace(1) %address
  %tenfold = mul i32 %value, 10
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %end, label %even

even:
  %sum = call i32 @running_sum(i32 %value)
  br label %end

end:
  %result = phi i32 [ %tenfold, %entry ], [ %sum, %even ]
  store i32 %result, ptr addrspace(1) %address
  ret void
}
