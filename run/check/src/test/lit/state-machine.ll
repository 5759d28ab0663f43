; A state machine with more states than keep their direct edges gives the right results. Each work-item goes its own way.
; RUN: wavesmith check %s --target bmg | FileCheck %s
; RUN: wavesmith check %s --target gfx1100 | FileCheck %s
; CHECK: machine: passed

target triple = "spirv64-unknown-unknown"

define spir_kernel void @machine(ptr addrspace(1) %data) {
entry:
  %id = call i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i64, ptr addrspace(1) %data, i64 %id
  %seed = load i64, ptr addrspace(1) %at
  %start = mul i64 %seed, 6364136223846793005
  %odd = trunc i64 %id to i1
  br i1 %odd, label %s0, label %s1
s0:
  %x0 = phi i64 [ %start, %entry ], [ %y15, %s15 ]
  %y0 = lshr i64 %x0, 1
  %c0 = trunc i64 %x0 to i1
  br i1 %c0, label %s3, label %s1
s1:
  %x1 = phi i64 [ %start, %entry ], [ %y0, %s0 ], [ %y10, %s10 ]
  %y1 = lshr i64 %x1, 1
  %c1 = trunc i64 %x1 to i1
  br i1 %c1, label %s10, label %s2
s2:
  %x2 = phi i64 [ %y1, %s1 ], [ %y5, %s5 ]
  %y2 = lshr i64 %x2, 1
  %c2 = trunc i64 %x2 to i1
  br i1 %c2, label %s17, label %s3
s3:
  %x3 = phi i64 [ %y0, %s0 ], [ %y2, %s2 ]
  %y3 = lshr i64 %x3, 1
  %c3 = trunc i64 %x3 to i1
  br i1 %c3, label %s6, label %s4
s4:
  %x4 = phi i64 [ %y3, %s3 ], [ %y13, %s13 ]
  %y4 = lshr i64 %x4, 1
  %c4 = trunc i64 %x4 to i1
  br i1 %c4, label %s13, label %s5
s5:
  %x5 = phi i64 [ %y4, %s4 ], [ %y8, %s8 ]
  %y5 = lshr i64 %x5, 1
  %c5 = trunc i64 %x5 to i1
  br i1 %c5, label %s2, label %s6
s6:
  %x6 = phi i64 [ %y3, %s3 ], [ %y5, %s5 ]
  %y6 = lshr i64 %x6, 1
  %c6 = trunc i64 %x6 to i1
  br i1 %c6, label %s9, label %s7
s7:
  %x7 = phi i64 [ %y6, %s6 ], [ %y16, %s16 ]
  %y7 = lshr i64 %x7, 1
  %c7 = trunc i64 %x7 to i1
  br i1 %c7, label %s16, label %s8
s8:
  %x8 = phi i64 [ %y7, %s7 ], [ %y11, %s11 ]
  %y8 = lshr i64 %x8, 1
  %c8 = trunc i64 %x8 to i1
  br i1 %c8, label %s5, label %s9
s9:
  %x9 = phi i64 [ %y6, %s6 ], [ %y8, %s8 ]
  %y9 = lshr i64 %x9, 1
  %c9 = trunc i64 %x9 to i1
  br i1 %c9, label %s12, label %s10
s10:
  %x10 = phi i64 [ %y1, %s1 ], [ %y9, %s9 ]
  %y10 = lshr i64 %x10, 1
  %c10 = trunc i64 %x10 to i1
  br i1 %c10, label %s1, label %s11
s11:
  %x11 = phi i64 [ %y10, %s10 ], [ %y14, %s14 ]
  %y11 = lshr i64 %x11, 1
  %c11 = trunc i64 %x11 to i1
  br i1 %c11, label %s8, label %s12
s12:
  %x12 = phi i64 [ %y9, %s9 ], [ %y11, %s11 ]
  %y12 = lshr i64 %x12, 1
  %c12 = trunc i64 %x12 to i1
  br i1 %c12, label %s15, label %s13
s13:
  %x13 = phi i64 [ %y4, %s4 ], [ %y12, %s12 ]
  %y13 = lshr i64 %x13, 1
  %c13 = trunc i64 %x13 to i1
  br i1 %c13, label %s4, label %s14
s14:
  %x14 = phi i64 [ %y13, %s13 ], [ %y17, %s17 ]
  %y14 = lshr i64 %x14, 1
  %c14 = trunc i64 %x14 to i1
  br i1 %c14, label %s11, label %s15
s15:
  %x15 = phi i64 [ %y12, %s12 ], [ %y14, %s14 ]
  %y15 = lshr i64 %x15, 1
  %c15 = trunc i64 %x15 to i1
  br i1 %c15, label %s0, label %s16
s16:
  %x16 = phi i64 [ %y7, %s7 ], [ %y15, %s15 ]
  %y16 = lshr i64 %x16, 1
  %c16 = trunc i64 %x16 to i1
  br i1 %c16, label %s7, label %s17
s17:
  %x17 = phi i64 [ %y2, %s2 ], [ %y16, %s16 ]
  %y17 = lshr i64 %x17, 1
  %c17 = trunc i64 %x17 to i1
  br i1 %c17, label %s14, label %s18
s18:
  store i64 %y17, ptr addrspace(1) %at
  ret void
}

declare i64 @_Z13get_global_idj(i32)
