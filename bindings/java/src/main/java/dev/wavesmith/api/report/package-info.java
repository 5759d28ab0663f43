/** The three forms of a cost report: text, JSON and HTML. */
package dev.wavesmith.api.report;
