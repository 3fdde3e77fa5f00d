// Saves a drawn Plotly chart as it should look on paper: vector marks, dark ink, a white ground.
window.splitlabSave = function (chart, format, filename) {
  const vector = (trace) => (format === "svg" && trace.type === "scattergl" ? "scatter" : trace.type);
  const data = chart.data.map((trace) => ({ ...trace, type: vector(trace), selectedpoints: null }));
  const layout = {
    ...chart.layout,
    paper_bgcolor: "#FFFFFF",
    plot_bgcolor: "#FFFFFF",
    font: { ...chart.layout.font, color: "#1D2733", family: "Helvetica, Arial, sans-serif" },
    selections: [],
  };
  const size = { width: Math.max(chart.clientWidth, 700), height: chart.clientHeight };
  return window.Plotly.downloadImage({ data, layout }, { format, filename, ...size, scale: format === "png" ? 3 : 1 });
};
