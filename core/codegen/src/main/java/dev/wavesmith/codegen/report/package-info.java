/** What compiled code costs, in no vendor's terms, and its forms as text, HTML and JSON. */
package dev.wavesmith.codegen.report;
