; A whole-wave value passes through a load and, in 64 bits, through the phi of a branch that lanes take apart.
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco --global 7 'i32[]:0,1,2,3,4,5,6' 'i32[]:10,20,30,40,50,60,70,5' | FileCheck %s
; RUN: wavesmith compile %s --target gfx90a -O0 -o %t.hsaco && wavesmith run %t.hsaco --global 7 'i32[]:0,1,2,3,4,5,6' 'i32[]:10,20,30,40,50,60,70,5' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco --global 7 'i32[]:0,1,2,3,4,5,6' 'i32[]:10,20,30,40,50,60,70,5' | FileCheck %s

; Each of the lanes 0, 2, 4 and 6 adds the entry of the odd lane below it, which is the last, to its own.
; CHECK: argument 1 = i32[]:10,1,1035,3,55,5,1075{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @look_up(ptr addrspace(1) %data, ptr addrspace(1) %table) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %index = load i32, ptr addrspace(1) %address
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %end, label %even

even:
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %index, i32 7)
  %slot = getelementptr i32, ptr addrspace(1) %table, i32 %all
  %entry_of_lane = load i32, ptr addrspace(1) %slot
  %wide = zext i32 %entry_of_lane to i64
  %second = and i32 %lane, 2
  %is_second = icmp ne i32 %second, 0
  br i1 %is_second, label %mark, label %join

mark:
  %thousand = call i32 @llvm.amdgcn.set.inactive.i32(i32 1000, i32 0)
  %bonus = zext i32 %thousand to i64
  %marked = add i64 %wide, %bonus
  store volatile i32 0, ptr addrspace(1) %address
  br label %join

join:
  %own = phi i64 [ %wide, %even ], [ %marked, %mark ]
  %below = call i64 @llvm.amdgcn.update.dpp.i64(i64 0, i64 %own, i32 273, i32 15, i32 15, i1 false)
  %sum = add i64 %own, %below
  %result = call i64 @llvm.amdgcn.strict.wwm.i64(i64 %sum)
  %narrow = trunc i64 %result to i32
  store i32 %narrow, ptr addrspace(1) %address
  br label %end

end:
  ret void
}
