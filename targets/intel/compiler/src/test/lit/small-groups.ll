; In a work-group that is smaller than a thread, the largest sub-group is still the thread's width. Intel's runtime says so,
; and the shuffles that pick from two values count from there.
; RUN: wavesmith compile %s --target bmg -o %t.bin
; RUN: wavesmith run %t.bin --kernel sizes --global 12 --local 12 'i32[2]' | FileCheck %s
; RUN: wavesmith check %s --target bmg | FileCheck %s --check-prefix=RUNS

; CHECK: i32[]:16,12
; RUNS: sizes: passed

target triple = "spirv64-unknown-unknown"

define spir_kernel void @sizes(ptr addrspace(1) %out) !intel_reqd_sub_group_size !0 !reqd_work_group_size !1 {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %isFirst = icmp eq i64 %id, 0
  br i1 %isFirst, label %write, label %end
write:
  %most = call i32 @_Z22get_max_sub_group_sizev()
  %own = call i32 @_Z18get_sub_group_sizev()
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %most, ptr addrspace(1) %out
  store i32 %own, ptr addrspace(1) %second
  br label %end
end:
  ret void
}

declare i64 @_Z13get_global_idj(i32)
declare i32 @_Z22get_max_sub_group_sizev()
declare i32 @_Z18get_sub_group_sizev()

!0 = !{i32 16}
!1 = !{i32 12, i32 1, i32 1}
