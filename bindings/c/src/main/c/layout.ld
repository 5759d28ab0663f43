/* The image's tables start on a large page, as its code does; see commands.c. */
SECTIONS { .svm_heap ALIGN(CONSTANT(MAXPAGESIZE)) : { *(.svm_heap) } } INSERT AFTER .data;
