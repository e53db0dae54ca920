<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workbook_page PUBLIC "-//Carnegie Mellon University//DTD Workbook Page MathML 3.8//EN" "http://oli.web.cmu.edu/dtd/oli_workbook_page_mathml_3_8.dtd">
<workbook_page id="organelles" xmlns:wb="http://oli.web.cmu.edu/activity/workbook/">
  <head>
    <title>Inside a Cell</title>
    <objref idref="organelles-objective"/>
  </head>
  <body>
    <p>The cell is the smallest unit of life. The cells of plants and animals contain specialized
      structures, called organelles, each with its own job:</p>
    <ul>
      <li>The <term>nucleus</term> stores the cell's chromosomes and controls which genes are used.</li>
      <li>The <term>mitochondrion</term> releases energy from food by cellular respiration, and makes most
        of an animal cell's ATP.</li>
      <li>The <term>chloroplast</term> captures the energy of light and uses it to make sugar by
        photosynthesis.</li>
      <li>The <term>ribosome</term> builds proteins by joining amino acids into chains.</li>
      <li>The <term>Golgi apparatus</term> modifies, sorts and packages proteins for delivery.</li>
      <li>The <term>lysosome</term> holds enzymes that digest waste and worn-out cell parts.</li>
    </ul>
    <p>A cell's organelles reflect its work. Heart muscle cells contract all day, so they are packed with
      mitochondria.</p>
    <section>
      <title>Kinds of cell</title>
      <body>
        <p>A <term>prokaryotic cell</term>, such as a bacterium, has no nucleus, so its DNA lies in the
          cytoplasm. A <term>eukaryotic cell</term> keeps its DNA inside a nucleus. Plants, animals and fungi
          are all made of eukaryotic cells.</p>
        <table>
          <tr><th>Structure</th><th>Bacterial cell</th><th>Leaf cell</th><th>Animal cell</th></tr>
          <tr><td>Nucleus</td><td>absent</td><td>present</td><td>present</td></tr>
          <tr><td>Ribosomes</td><td>present</td><td>present</td><td>present</td></tr>
          <tr><td>Chloroplasts</td><td>absent</td><td>present</td><td>absent</td></tr>
          <tr><td>Cell wall</td><td>usually present</td><td>present</td><td>absent</td></tr>
        </table>
        <p>The <term>cell membrane</term> is a thin, flexible layer that controls what enters and leaves every
          cell. The <term>cell wall</term> is a rigid layer outside the membrane that gives support; in plants
          it is made mainly of cellulose. The <term>cytoplasm</term> is the jelly-like material that fills the
          cell and surrounds its organelles.</p>
      </body>
    </section>
    <wb:inline idref="organelles-check" purpose="didigetthis"/>
  </body>
</workbook_page>
