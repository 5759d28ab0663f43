; ModuleID = 'reduction.cl'
source_filename = "reduction.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64"

@reduction.sums = internal unnamed_addr addrspace(3) global [256 x i32] undef, align 4

; Function Attrs: convergent norecurse nounwind
define spir_kernel void @reduction(i32 noundef %n, ptr addrspace(1) noalias noundef readonly align 4 captures(none) %numbers, ptr addrspace(1) noalias noundef align 4 %total) local_unnamed_addr #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  tail call void @llvm.experimental.noalias.scope.decl(metadata !11)
  %call.i = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #5
  %conv.i = trunc i64 %call.i to i32
  %call1.i = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %i.0.i1 = trunc i64 %call1.i to i32
  %cmp.i2 = icmp ugt i32 %n, %i.0.i1
  br i1 %cmp.i2, label %for.body.i, label %for.cond.cleanup.i

for.cond.cleanup.i:                               ; preds = %for.body.i, %entry
  %sum.0.i.lcssa = phi i32 [ 0, %entry ], [ %add.i, %for.body.i ]
  %idxprom8.i = and i64 %call.i, 4294967295
  %arrayidx9.i = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %idxprom8.i
  store i32 %sum.0.i.lcssa, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6, !noalias !14
  %cmp15.i = icmp ult i32 %conv.i, 128
  br i1 %cmp15.i, label %if.then.i, label %for.inc23.i

for.body.i:                                       ; preds = %entry, %for.body.i
  %i.0.in.i4 = phi i64 [ %add6.i, %for.body.i ], [ %call1.i, %entry ]
  %sum.0.i3 = phi i32 [ %add.i, %for.body.i ], [ 0, %entry ]
  %idxprom.i = and i64 %i.0.in.i4, 4294967295
  %arrayidx.i = getelementptr inbounds nuw i32, ptr addrspace(1) %numbers, i64 %idxprom.i
  %0 = load i32, ptr addrspace(1) %arrayidx.i, align 4, !tbaa !3, !alias.scope !11, !noalias !16
  %add.i = add i32 %0, %sum.0.i3
  %call4.i = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #5
  %add6.i = add i64 %call4.i, %idxprom.i
  %i.0.i = trunc i64 %add6.i to i32
  %cmp.i = icmp ugt i32 %n, %i.0.i
  br i1 %cmp.i, label %for.body.i, label %for.cond.cleanup.i

if.then.i:                                        ; preds = %for.cond.cleanup.i
  %add17.i = and i64 %call.i, 127
  %1 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.i
  %arrayidx19.i = getelementptr inbounds nuw i8, ptr addrspace(3) %1, i64 512
  %2 = load i32, ptr addrspace(3) %arrayidx19.i, align 4, !tbaa !3, !noalias !14
  %3 = load i32, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  %add22.i = add i32 %3, %2
  store i32 %add22.i, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  br label %for.inc23.i

for.inc23.i:                                      ; preds = %if.then.i, %for.cond.cleanup.i
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6, !noalias !14
  %cmp15.i.1 = icmp ult i32 %conv.i, 64
  br i1 %cmp15.i.1, label %if.then.i.1, label %for.inc23.i.1

if.then.i.1:                                      ; preds = %for.inc23.i
  %add17.i.1 = and i64 %call.i, 63
  %4 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.i.1
  %arrayidx19.i.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i64 256
  %5 = load i32, ptr addrspace(3) %arrayidx19.i.1, align 4, !tbaa !3, !noalias !14
  %6 = load i32, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  %add22.i.1 = add i32 %6, %5
  store i32 %add22.i.1, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  br label %for.inc23.i.1

for.inc23.i.1:                                    ; preds = %if.then.i.1, %for.inc23.i
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6, !noalias !14
  %cmp15.i.2 = icmp ult i32 %conv.i, 32
  br i1 %cmp15.i.2, label %if.then.i.2, label %for.inc23.i.2

if.then.i.2:                                      ; preds = %for.inc23.i.1
  %add17.i.2 = and i64 %call.i, 31
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.i.2
  %arrayidx19.i.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %7, i64 128
  %8 = load i32, ptr addrspace(3) %arrayidx19.i.2, align 4, !tbaa !3, !noalias !14
  %9 = load i32, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  %add22.i.2 = add i32 %9, %8
  store i32 %add22.i.2, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  br label %for.inc23.i.2

for.inc23.i.2:                                    ; preds = %if.then.i.2, %for.inc23.i.1
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6, !noalias !14
  %cmp15.i.3 = icmp ult i32 %conv.i, 16
  br i1 %cmp15.i.3, label %if.then.i.3, label %for.inc23.i.3

if.then.i.3:                                      ; preds = %for.inc23.i.2
  %add17.i.3 = and i64 %call.i, 15
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.i.3
  %arrayidx19.i.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %10, i64 64
  %11 = load i32, ptr addrspace(3) %arrayidx19.i.3, align 4, !tbaa !3, !noalias !14
  %12 = load i32, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  %add22.i.3 = add i32 %12, %11
  store i32 %add22.i.3, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  br label %for.inc23.i.3

for.inc23.i.3:                                    ; preds = %if.then.i.3, %for.inc23.i.2
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6, !noalias !14
  %cmp15.i.4 = icmp ult i32 %conv.i, 8
  br i1 %cmp15.i.4, label %if.then.i.4, label %for.inc23.i.4

if.then.i.4:                                      ; preds = %for.inc23.i.3
  %add17.i.4 = and i64 %call.i, 7
  %13 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.i.4
  %arrayidx19.i.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %13, i64 32
  %14 = load i32, ptr addrspace(3) %arrayidx19.i.4, align 4, !tbaa !3, !noalias !14
  %15 = load i32, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  %add22.i.4 = add i32 %15, %14
  store i32 %add22.i.4, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  br label %for.inc23.i.4

for.inc23.i.4:                                    ; preds = %if.then.i.4, %for.inc23.i.3
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6, !noalias !14
  %cmp15.i.5 = icmp ult i32 %conv.i, 4
  br i1 %cmp15.i.5, label %if.then.i.5, label %for.inc23.i.5

if.then.i.5:                                      ; preds = %for.inc23.i.4
  %add17.i.5 = and i64 %call.i, 3
  %16 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.i.5
  %arrayidx19.i.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %16, i64 16
  %17 = load i32, ptr addrspace(3) %arrayidx19.i.5, align 4, !tbaa !3, !noalias !14
  %18 = load i32, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  %add22.i.5 = add i32 %18, %17
  store i32 %add22.i.5, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  br label %for.inc23.i.5

for.inc23.i.5:                                    ; preds = %if.then.i.5, %for.inc23.i.4
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6, !noalias !14
  %cmp15.i.6 = icmp ult i32 %conv.i, 2
  br i1 %cmp15.i.6, label %if.then.i.6, label %for.inc23.i.6

if.then.i.6:                                      ; preds = %for.inc23.i.5
  %add17.i.6 = and i64 %call.i, 1
  %19 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.i.6
  %arrayidx19.i.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %19, i64 8
  %20 = load i32, ptr addrspace(3) %arrayidx19.i.6, align 4, !tbaa !3, !noalias !14
  %21 = load i32, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  %add22.i.6 = add i32 %21, %20
  store i32 %add22.i.6, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  br label %for.inc23.i.6

for.inc23.i.6:                                    ; preds = %if.then.i.6, %for.inc23.i.5
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6, !noalias !14
  %cmp15.i.7 = icmp eq i32 %conv.i, 0
  br i1 %cmp15.i.7, label %if.then27.i, label %__clang_ocl_kern_imp_reduction.exit

if.then27.i:                                      ; preds = %for.inc23.i.6
  %22 = load i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @reduction.sums, i64 4), align 4, !tbaa !3, !noalias !14
  %23 = load i32, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  %add22.i.7 = add i32 %23, %22
  store i32 %add22.i.7, ptr addrspace(3) %arrayidx9.i, align 4, !tbaa !3, !noalias !14
  %24 = load i32, ptr addrspace(3) @reduction.sums, align 4, !tbaa !3, !noalias !14
  %call28.i = tail call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef align 4 %total, i32 noundef %24) #6, !noalias !11
  br label %__clang_ocl_kern_imp_reduction.exit

__clang_ocl_kern_imp_reduction.exit:              ; preds = %for.inc23.i.6, %if.then27.i
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define spir_func void @__clang_ocl_kern_imp_reduction(i32 noundef %n, ptr addrspace(1) noalias noundef readonly align 4 captures(none) %numbers, ptr addrspace(1) noalias noundef align 4 %total) local_unnamed_addr #1 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_base_type !9 !kernel_arg_type_qual !10 {
entry:
  %call = tail call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #5
  %conv = trunc i64 %call to i32
  %call1 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  %i.041 = trunc i64 %call1 to i32
  %cmp42 = icmp ugt i32 %n, %i.041
  br i1 %cmp42, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.body, %entry
  %sum.0.lcssa = phi i32 [ 0, %entry ], [ %add, %for.body ]
  %idxprom8 = and i64 %call, 4294967295
  %arrayidx9 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %idxprom8
  store i32 %sum.0.lcssa, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %cmp15 = icmp ult i32 %conv, 128
  br i1 %cmp15, label %if.then, label %for.inc23

for.body:                                         ; preds = %entry, %for.body
  %i.0.in44 = phi i64 [ %add6, %for.body ], [ %call1, %entry ]
  %sum.043 = phi i32 [ %add, %for.body ], [ 0, %entry ]
  %idxprom = and i64 %i.0.in44, 4294967295
  %arrayidx = getelementptr inbounds nuw i32, ptr addrspace(1) %numbers, i64 %idxprom
  %0 = load i32, ptr addrspace(1) %arrayidx, align 4, !tbaa !3
  %add = add i32 %0, %sum.043
  %call4 = tail call spir_func i64 @_Z15get_global_sizej(i32 noundef 0) #5
  %add6 = add i64 %call4, %idxprom
  %i.0 = trunc i64 %add6 to i32
  %cmp = icmp ugt i32 %n, %i.0
  br i1 %cmp, label %for.body, label %for.cond.cleanup

if.then:                                          ; preds = %for.cond.cleanup
  %add17 = and i64 %call, 127
  %1 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17
  %arrayidx19 = getelementptr inbounds nuw i8, ptr addrspace(3) %1, i64 512
  %2 = load i32, ptr addrspace(3) %arrayidx19, align 4, !tbaa !3
  %3 = load i32, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  %add22 = add i32 %3, %2
  store i32 %add22, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  br label %for.inc23

for.inc23:                                        ; preds = %for.cond.cleanup, %if.then
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %cmp15.1 = icmp ult i32 %conv, 64
  br i1 %cmp15.1, label %if.then.1, label %for.inc23.1

if.then.1:                                        ; preds = %for.inc23
  %add17.1 = and i64 %call, 63
  %4 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.1
  %arrayidx19.1 = getelementptr inbounds nuw i8, ptr addrspace(3) %4, i64 256
  %5 = load i32, ptr addrspace(3) %arrayidx19.1, align 4, !tbaa !3
  %6 = load i32, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  %add22.1 = add i32 %6, %5
  store i32 %add22.1, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  br label %for.inc23.1

for.inc23.1:                                      ; preds = %if.then.1, %for.inc23
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %cmp15.2 = icmp ult i32 %conv, 32
  br i1 %cmp15.2, label %if.then.2, label %for.inc23.2

if.then.2:                                        ; preds = %for.inc23.1
  %add17.2 = and i64 %call, 31
  %7 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.2
  %arrayidx19.2 = getelementptr inbounds nuw i8, ptr addrspace(3) %7, i64 128
  %8 = load i32, ptr addrspace(3) %arrayidx19.2, align 4, !tbaa !3
  %9 = load i32, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  %add22.2 = add i32 %9, %8
  store i32 %add22.2, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  br label %for.inc23.2

for.inc23.2:                                      ; preds = %if.then.2, %for.inc23.1
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %cmp15.3 = icmp ult i32 %conv, 16
  br i1 %cmp15.3, label %if.then.3, label %for.inc23.3

if.then.3:                                        ; preds = %for.inc23.2
  %add17.3 = and i64 %call, 15
  %10 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.3
  %arrayidx19.3 = getelementptr inbounds nuw i8, ptr addrspace(3) %10, i64 64
  %11 = load i32, ptr addrspace(3) %arrayidx19.3, align 4, !tbaa !3
  %12 = load i32, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  %add22.3 = add i32 %12, %11
  store i32 %add22.3, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  br label %for.inc23.3

for.inc23.3:                                      ; preds = %if.then.3, %for.inc23.2
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %cmp15.4 = icmp ult i32 %conv, 8
  br i1 %cmp15.4, label %if.then.4, label %for.inc23.4

if.then.4:                                        ; preds = %for.inc23.3
  %add17.4 = and i64 %call, 7
  %13 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.4
  %arrayidx19.4 = getelementptr inbounds nuw i8, ptr addrspace(3) %13, i64 32
  %14 = load i32, ptr addrspace(3) %arrayidx19.4, align 4, !tbaa !3
  %15 = load i32, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  %add22.4 = add i32 %15, %14
  store i32 %add22.4, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  br label %for.inc23.4

for.inc23.4:                                      ; preds = %if.then.4, %for.inc23.3
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %cmp15.5 = icmp ult i32 %conv, 4
  br i1 %cmp15.5, label %if.then.5, label %for.inc23.5

if.then.5:                                        ; preds = %for.inc23.4
  %add17.5 = and i64 %call, 3
  %16 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.5
  %arrayidx19.5 = getelementptr inbounds nuw i8, ptr addrspace(3) %16, i64 16
  %17 = load i32, ptr addrspace(3) %arrayidx19.5, align 4, !tbaa !3
  %18 = load i32, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  %add22.5 = add i32 %18, %17
  store i32 %add22.5, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  br label %for.inc23.5

for.inc23.5:                                      ; preds = %if.then.5, %for.inc23.4
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %cmp15.6 = icmp ult i32 %conv, 2
  br i1 %cmp15.6, label %if.then.6, label %for.inc23.6

if.then.6:                                        ; preds = %for.inc23.5
  %add17.6 = and i64 %call, 1
  %19 = getelementptr inbounds nuw i32, ptr addrspace(3) @reduction.sums, i64 %add17.6
  %arrayidx19.6 = getelementptr inbounds nuw i8, ptr addrspace(3) %19, i64 8
  %20 = load i32, ptr addrspace(3) %arrayidx19.6, align 4, !tbaa !3
  %21 = load i32, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  %add22.6 = add i32 %21, %20
  store i32 %add22.6, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  br label %for.inc23.6

for.inc23.6:                                      ; preds = %if.then.6, %for.inc23.5
  tail call spir_func void @_Z7barrierj(i32 noundef 1) #6
  %cmp15.7 = icmp eq i32 %conv, 0
  br i1 %cmp15.7, label %if.then27, label %if.end29

if.then27:                                        ; preds = %for.inc23.6
  %22 = load i32, ptr addrspace(3) getelementptr inbounds nuw (i8, ptr addrspace(3) @reduction.sums, i64 4), align 4, !tbaa !3
  %23 = load i32, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  %add22.7 = add i32 %23, %22
  store i32 %add22.7, ptr addrspace(3) %arrayidx9, align 4, !tbaa !3
  %24 = load i32, ptr addrspace(3) @reduction.sums, align 4, !tbaa !3
  %call28 = tail call spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef %total, i32 noundef %24) #6
  br label %if.end29

if.end29:                                         ; preds = %for.inc23.6, %if.then27
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z12get_local_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent mustprogress nofree nounwind willreturn memory(none)
declare spir_func i64 @_Z15get_global_sizej(i32 noundef) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare spir_func void @_Z7barrierj(i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z10atomic_addPU3AS1Vjj(ptr addrspace(1) noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #4

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { convergent mustprogress nofree nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #5 = { convergent nounwind willreturn memory(none) }
attributes #6 = { convergent nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C/C++ TBAA"}
!7 = !{i32 0, i32 1, i32 1}
!8 = !{!"none", !"none", !"none"}
!9 = !{!"uint", !"uint*", !"uint*"}
!10 = !{!"", !"restrict const", !"restrict"}
!11 = !{!12}
!12 = distinct !{!12, !13, !"__clang_ocl_kern_imp_reduction: %numbers"}
!13 = distinct !{!13, !"__clang_ocl_kern_imp_reduction"}
!14 = !{!12, !15}
!15 = distinct !{!15, !13, !"__clang_ocl_kern_imp_reduction: %total"}
!16 = !{!15}
