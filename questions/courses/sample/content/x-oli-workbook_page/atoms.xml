<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workbook_page PUBLIC "-//Carnegie Mellon University//DTD Workbook Page MathML 3.8//EN" "http://oli.web.cmu.edu/dtd/oli_workbook_page_mathml_3_8.dtd">
<workbook_page id="atoms">
  <head>
    <title>Atoms and Substances</title>
    <objref idref="atoms-objective"/>
  </head>
  <body>
    <p>All ordinary matter is made of atoms. An atom has a tiny, dense nucleus that holds nearly all of its
      mass. Atoms are built from three kinds of particle, which differ in their electric charge:</p>
    <ul>
      <li>A <term>proton</term> is a particle in the nucleus that carries a positive charge.</li>
      <li>A <term>neutron</term> is a particle in the nucleus that carries no charge.</li>
      <li>An <term>electron</term> is a very light particle that carries a negative charge and moves around
        the nucleus.</li>
    </ul>
    <p>The <term>atomic number</term> is the number of protons in an atom, and it decides which element the
      atom is. The <term>mass number</term> is the number of protons and neutrons together.
      <term>Isotopes</term> are atoms of the same element that have different numbers of neutrons. An
      <term>ion</term> is an atom that has become charged by gaining or losing electrons: a sodium atom that
      loses one electron becomes Na<sup>+</sup>.</p>
    <section>
      <title>Kinds of substance</title>
      <body>
        <p>Chemists sort materials by what they are made of and by how they can be taken apart:</p>
        <ul>
          <li>An <term>element</term> is a pure substance made of only one kind of atom, such as gold or
            oxygen.</li>
          <li>A <term>compound</term> is a pure substance made of two or more elements that are chemically
            bonded in a fixed ratio, such as water, H<sub>2</sub>O.</li>
          <li>A <term>homogeneous mixture</term> is a blend of substances that has the same composition
            throughout, such as salt dissolved in water.</li>
          <li>A <term>heterogeneous mixture</term> is a blend of substances whose parts stay in separate
            regions, such as sand stirred into water.</li>
        </ul>
        <p>A mixture can be separated by physical means, such as filtering or boiling, because its substances
          are not bonded to one another. Splitting a compound into its elements takes a chemical reaction.</p>
      </body>
    </section>
  </body>
</workbook_page>
