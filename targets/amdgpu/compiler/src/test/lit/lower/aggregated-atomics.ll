; One lane makes the atomic for all, and each still gets the old value of its own turn. Lane 1 takes no part.
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 4 --local 4 'i32[]:100,5,7,0,1,1' 'i64[]:4294967296' 'i32[16]' i32:3 | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 4 --local 4 'i32[]:100,5,7,0,1,1' 'i64[]:4294967296' 'i32[16]' i32:3 | FileCheck %s
; RUN: llc -mcpu=gfx942 -print-after=aggregate-atomics %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=IR

; CHECK: i32[]:109,6,3,5,10,1
; CHECK: i64[]:4294967287
; CHECK: i32[]:100,5,7,0,0,0,0,0,103,6,3,-3,106,5,3,-6
; IR: wave.reduce.add
; IR: atomicrmw volatile add ptr addrspace(1) %fifth, i32 %step
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @turns(ptr addrspace(1) %words, ptr addrspace(1) %wide, ptr addrspace(1) %out, i32 %step) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %rests = icmp eq i32 %lane, 1
  br i1 %rests, label %end, label %update
update:
  %second = getelementptr i32, ptr addrspace(1) %words, i32 1
  %third = getelementptr i32, ptr addrspace(1) %words, i32 2
  %fourth = getelementptr i32, ptr addrspace(1) %words, i32 3
  %fifth = getelementptr i32, ptr addrspace(1) %words, i32 4
  %sum = atomicrmw add ptr addrspace(1) %words, i32 %step syncscope("agent") monotonic
  %flipped = atomicrmw xor ptr addrspace(1) %second, i32 %step syncscope("agent") monotonic
  %least = atomicrmw umin ptr addrspace(1) %third, i32 %step syncscope("agent") monotonic
  %unused = atomicrmw add ptr addrspace(1) %fourth, i32 %lane syncscope("agent") monotonic
  %each = atomicrmw volatile add ptr addrspace(1) %fifth, i32 %step syncscope("agent") monotonic
  %long = atomicrmw sub ptr addrspace(1) %wide, i64 3 syncscope("agent") monotonic
  %low = trunc i64 %long to i32
  %a = insertelement <4 x i32> poison, i32 %sum, i32 0
  %b = insertelement <4 x i32> %a, i32 %flipped, i32 1
  %c = insertelement <4 x i32> %b, i32 %least, i32 2
  %d = insertelement <4 x i32> %c, i32 %low, i32 3
  %place = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %lane
  store <4 x i32> %d, ptr addrspace(1) %place
  br label %end
end:
  ret void
}
