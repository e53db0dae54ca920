<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE package PUBLIC "-//Carnegie Mellon University//DTD Content Package Simple 2.0//EN" "http://oli.web.cmu.edu/dtd/oli_content_package_simple_2_0.dtd">
<package id="introductory-science" version="1.0" language="en">
  <title>Introductory Science</title>
  <description>A short sample course on matter, energy, cells and ecosystems.</description>
</package>
