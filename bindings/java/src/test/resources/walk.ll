; 1  static int flip(int even) { return even ^ 1; }
; 2  kernel void walk(global int *out, int count) {
; 3    int lane = get_local_id(0);
; 4    long big = (long)lane << 33;
; 5    volatile int kept = lane * 7;
; 6    int sum = lane;
; 7    for (int i = 0, left = count; i < count; i++, left--) {
; 8      sum += flip(i);
; 9      if (sum & 1) { sum *= 3; out[lane] = sum; }
; 10     out[lane] = sum;
; 11   }
; 12   ((global long *)out)[64 + lane] = big;
; 13 }
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @walk(ptr addrspace(1) %out, i32 %count) "amdgpu-num-vgpr"="64" !dbg !4 {
entry:
  %kept = alloca i32, addrspace(5)
    #dbg_value(i32 %count, !10, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !20)
    #dbg_declare(ptr addrspace(5) %kept, !13, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !20)
  %lane = call i32 @llvm.amdgcn.workitem.id.x(), !dbg !20
    #dbg_value(i32 %lane, !11, !DIExpression(), !20)
  %wide = zext i32 %lane to i64, !dbg !21
  %big = shl i64 %wide, 33, !dbg !21
    #dbg_value(i64 %big, !12, !DIExpression(), !21)
  %seven = mul i32 %lane, 7, !dbg !22
  store volatile i32 %seven, ptr addrspace(5) %kept, !dbg !22
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane, !dbg !22
  br label %loop, !dbg !23

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %sum = phi i32 [ %lane, %entry ], [ %final, %join ]
    #dbg_value(i32 %i, !15, !DIExpression(), !23)
    #dbg_value(i32 %sum, !14, !DIExpression(), !23)
    #dbg_value(i32 %i, !16, !DIExpression(), !24)
    #dbg_value(!DIArgList(i32 %count, i32 %i), !17, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_minus, DW_OP_stack_value), !23)
  %flipped = xor i32 %i, 1, !dbg !24
  %more = add i32 %sum, %flipped, !dbg !25
    #dbg_value(i32 %more, !14, !DIExpression(), !25)
  %is.odd = trunc i32 %more to i1, !dbg !26
  br i1 %is.odd, label %odd, label %join, !dbg !26

odd:
  %tripled = mul i32 %more, 3, !dbg !26
    #dbg_value(i32 %tripled, !14, !DIExpression(), !26)
  store volatile i32 %tripled, ptr addrspace(1) %slot, !dbg !26
  br label %join, !dbg !26

join:
  %final = phi i32 [ %more, %loop ], [ %tripled, %odd ]
    #dbg_value(i32 %final, !14, !DIExpression(), !28)
  store volatile i32 %final, ptr addrspace(1) %slot, !dbg !28
  %next = add i32 %i, 1, !dbg !23
  %again = icmp slt i32 %next, %count, !dbg !23
  br i1 %again, label %loop, label %exit, !dbg !23

exit:
  %index = add i32 %lane, 64, !dbg !27
  %far = getelementptr i64, ptr addrspace(1) %out, i32 %index, !dbg !27
  store i64 %big, ptr addrspace(1) %far, !dbg !27
  ret void, !dbg !27
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "walk.cl", directory: "/source")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "walk", scope: !1, file: !1, line: 2, type: !6, scopeLine: 2, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "flip", scope: !1, file: !1, line: 1, type: !6, scopeLine: 1, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !0)
!6 = !DISubroutineType(types: !{null})
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!9 = distinct !DILexicalBlock(scope: !4, file: !1, line: 7)
!10 = !DILocalVariable(name: "count", arg: 2, scope: !4, file: !1, line: 2, type: !7)
!11 = !DILocalVariable(name: "lane", scope: !4, file: !1, line: 3, type: !7)
!12 = !DILocalVariable(name: "big", scope: !4, file: !1, line: 4, type: !8)
!13 = !DILocalVariable(name: "kept", scope: !4, file: !1, line: 5, type: !7)
!14 = !DILocalVariable(name: "sum", scope: !4, file: !1, line: 6, type: !7)
!15 = !DILocalVariable(name: "i", scope: !9, file: !1, line: 7, type: !7)
!16 = !DILocalVariable(name: "even", arg: 1, scope: !5, file: !1, line: 1, type: !7)
!17 = !DILocalVariable(name: "left", scope: !9, file: !1, line: 7, type: !7)
!20 = !DILocation(line: 3, scope: !4)
!21 = !DILocation(line: 4, scope: !4)
!22 = !DILocation(line: 5, scope: !4)
!23 = !DILocation(line: 7, scope: !9)
!24 = !DILocation(line: 1, scope: !5, inlinedAt: !25)
!25 = distinct !DILocation(line: 8, scope: !9)
!26 = !DILocation(line: 9, scope: !9)
!27 = !DILocation(line: 12, scope: !4)
!28 = !DILocation(line: 10, scope: !9)
