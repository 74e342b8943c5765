<?xml version="1.0" encoding="windows-1252"?>
<testsuites name="jest tests"><testsuite name="cart" timestamp="2024-01-02T03:04:05">
<testcase classname="cart" name="cart again" time="0.5"/>
<testcase classname="cart" name="" time="1,5" status="notrun"/>
<testcase classname="cart" name="adds&#10;two"><failure message="no"> at p.T.m(T.java:1) </failure></testcase>
</testsuite></testsuites>
